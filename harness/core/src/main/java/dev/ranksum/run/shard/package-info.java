/** Joins the results of the shards that a run was split into, and notices what is missing. */
@NullMarked
package dev.ranksum.run.shard;

import org.jspecify.annotations.NullMarked;
