/** Where in a program's code a metric arises. It explains a verdict, and is never judged. */
@NullMarked
package dev.ranksum.model.code;

import org.jspecify.annotations.NullMarked;
