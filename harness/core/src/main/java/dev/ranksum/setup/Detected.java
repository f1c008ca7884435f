package dev.ranksum.setup;

/** What {@code init} learnt of a project: its suites, or else one program. */
sealed interface Detected permits Suites, Discovered {}
