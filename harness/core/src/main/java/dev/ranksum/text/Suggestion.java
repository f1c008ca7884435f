package dev.ranksum.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The way out of a misspelt name. */
public final class Suggestion {
  private static final int MOST_LISTED = 30;

  private Suggestion() {}

  /** A sentence that offers the nearest known name, or lists them when none is near. */
  public static String among(String typed, Collection<String> known) {
    LevenshteinDistance distance =
        new LevenshteinDistance(Math.min(3, Math.max(1, typed.length() / 3)));
    String wanted = typed.toLowerCase(Locale.ROOT);
    ToDoubleFunction<String> edits = name -> distance.apply(wanted, name.toLowerCase(Locale.ROOT));
    return known.stream()
        .sorted()
        .filter(name -> edits.applyAsDouble(name) >= 0)
        .min(Comparator.comparingDouble(edits))
        .map(name -> "Did you mean \"" + name + "\"?")
        .orElseGet(
            () ->
                known.isEmpty()
                    ? "None is defined."
                    : "Choose from: "
                        + Words.some(known.stream().sorted().toList(), MOST_LISTED)
                        + ".");
  }
}
