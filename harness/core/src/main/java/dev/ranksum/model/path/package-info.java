/** What a critical path is made of. It explains a verdict, and is never judged. */
@NullMarked
package dev.ranksum.model.path;

import org.jspecify.annotations.NullMarked;
