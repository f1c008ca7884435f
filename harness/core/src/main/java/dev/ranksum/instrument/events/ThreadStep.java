package dev.ranksum.instrument.events;

/** What a thread does next. */
sealed interface ThreadStep permits Operation, Wait {}
