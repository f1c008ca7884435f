package dev.ranksum.profile.collect;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.InputException;
import dev.ranksum.profile.Format;
import dev.ranksum.profile.input.Lines;
import dev.ranksum.profile.input.Source;
import dev.ranksum.trace.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Tells a file's format from its content. */
final class Recognition {
  private static final int MOST_FILES = 50;

  /** A file that has shown one format is searched this much further for a second. */
  private static final int LINES_AFTER_MARK = 5_000;

  private Recognition() {}

  static String of(List<Source> sources, List<Format> formats) throws IOException {
    for (Source source : sources.subList(0, Math.min(sources.size(), MOST_FILES))) {
      Set<String> candidates = candidates(source, formats);
      if (candidates.size() > 1) {
        throw new InputException(
            source.name()
                + " could be "
                + String.join(" or ", candidates)
                + ". Choose with --format.");
      }
      if (!candidates.isEmpty()) {
        return candidates.iterator().next();
      }
    }
    if (Files.size(sources.get(0).path()) == 0) {
      throw new InputException(sources.get(0).name() + " is empty. Did its program end normally?");
    }
    throw new InputException(
        sources.get(0).name()
            + " is in no format that Ranksum recognises. Name one with --format: "
            + String.join(", ", Formats.names())
            + ".");
  }

  private static boolean isIndex(Source source) throws IOException {
    try (Lines lines = new Lines(source)) {
      return Trace.isIndexEntry(requireNonNullElse(lines.next(), ""), source);
    }
  }

  private static Set<String> candidates(Source source, List<Format> formats) throws IOException {
    Set<String> candidates = new LinkedHashSet<>();
    try (Lines lines = new Lines(source)) {
      long last = Long.MAX_VALUE;
      for (String line = lines.nextPlain();
          line != null && lines.number() <= last;
          line = lines.nextPlain()) {
        for (Format format : formats) {
          if (format.isMarkedBy(line) && candidates.add(format.name())) {
            last = lines.number() + LINES_AFTER_MARK;
          }
        }
      }
    }
    for (Format format : formats) {
      if (candidates.contains(format.name())) {
        candidates.removeIf(format::embeds);
      }
    }
    if (candidates.isEmpty() && isIndex(source)) {
      candidates.add("ti");
    }
    String name = source.name().toLowerCase(Locale.ROOT);
    if (candidates.isEmpty() && name.matches("(?s).*\\.(csv|tsv|jsonl?)")) {
      candidates.add(name.endsWith("sv") ? "csv" : "json");
    }
    return candidates;
  }
}
