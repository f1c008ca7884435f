/** What launches measure: metrics, their keys, units and roles. */
@NullMarked
package dev.ranksum.model.metric;

import org.jspecify.annotations.NullMarked;
