/** What a series of launches gave, and what else the machine did meanwhile. */
@NullMarked
package dev.ranksum.model.sample;

import org.jspecify.annotations.NullMarked;
