/**
 * What formats share. The formats are in the packages beneath: a new one is a class in the package
 * of its kind, or a package of its own, and a line in {@code Formats}.
 */
@NullMarked
package dev.ranksum.profile.format;

import org.jspecify.annotations.NullMarked;
