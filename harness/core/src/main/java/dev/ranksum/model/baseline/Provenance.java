package dev.ranksum.model.baseline;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What ran, beside the project's own files: the parts of the recipe, the image, the tools, and
 * hashes of the installed programs and libraries.
 *
 * @param parts by names such as {@code build}, {@code env OMP_NUM_THREADS} and {@code library
 *     libm.so.6}
 */
public record Provenance(Map<String, String> parts) {
  /** That of a baseline that does not say. */
  public static final Provenance UNKNOWN = new Provenance(Map.of());

  public static final String PROGRAM = "program ";
  public static final String LIBRARY = "library ";

  /** One part on two sides. It is empty on a side that lacks it. */
  public record Difference(String part, String before, String now) {
    public boolean isHash() {
      return part.startsWith(PROGRAM) || part.startsWith(LIBRARY);
    }
  }

  public Provenance {
    parts = Collections.unmodifiableMap(new TreeMap<>(parts));
  }

  public boolean isKnown() {
    return !parts.isEmpty();
  }

  /** The recipe's parts come first, and the libraries last. */
  public List<Difference> changesSince(Provenance before) {
    return Stream.concat(parts.keySet().stream(), before.parts.keySet().stream())
        .distinct()
        .map(
            part ->
                new Difference(
                    part, before.parts.getOrDefault(part, ""), parts.getOrDefault(part, "")))
        .filter(part -> !part.before().equals(part.now()))
        .sorted(
            Comparator.comparing((Difference part) -> part.part().startsWith(LIBRARY))
                .thenComparing(Difference::isHash)
                .thenComparing(Difference::part))
        .toList();
  }
}
