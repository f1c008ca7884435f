package dev.ranksum.model.result;

/** One thing that moved, in a sentence. */
public record Finding(Verdict verdict, String text) {}
