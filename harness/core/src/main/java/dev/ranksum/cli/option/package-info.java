/** The options that several commands share, as picocli mixins. */
@NullMarked
package dev.ranksum.cli.option;

import org.jspecify.annotations.NullMarked;
