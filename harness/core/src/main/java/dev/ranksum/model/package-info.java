/**
 * Values, without I/O. This package has the errors, exit codes and defaults that all others share.
 */
@NullMarked
package dev.ranksum.model;

import org.jspecify.annotations.NullMarked;
