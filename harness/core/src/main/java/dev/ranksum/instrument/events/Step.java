package dev.ranksum.instrument.events;

/** What a thread does next. */
sealed interface Step permits Operation, Wait {}
