package dev.ranksum.model;

/** One thing that moved, in a sentence. */
public record Finding(Verdict verdict, String text) {}
