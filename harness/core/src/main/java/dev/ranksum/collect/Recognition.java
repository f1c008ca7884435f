package dev.ranksum.collect;

import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import dev.ranksum.model.InputException;
import dev.ranksum.profile.Format;
import dev.ranksum.profile.format.generic.Suggestions;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Tells a file's format: by its first bytes, else by its lines, else by a weaker clue. */
final class Recognition {
  private static final int MOST_FILES = 50;

  /** A file that has shown one format is searched this much further for a second. */
  private static final int LINES_AFTER_MARK = 5_000;

  private Recognition() {}

  static Optional<String> find(List<Source> sources, List<Format> formats) throws IOException {
    for (Source source : sources.subList(0, Math.min(sources.size(), MOST_FILES))) {
      List<String> candidates = candidates(source, formats);
      if (candidates.size() > 1) {
        throw new InputException(
            source.name()
                + " could be "
                + String.join(" or ", candidates)
                + ". Choose with --format.");
      }
      if (!candidates.isEmpty()) {
        return Optional.of(candidates.get(0));
      }
    }
    return Optional.empty();
  }

  static String of(List<Source> sources, List<Format> formats) throws IOException {
    Optional<String> found = find(sources, formats);
    if (found.isPresent()) {
      return found.get();
    }
    if (Files.size(sources.get(0).path()) == 0) {
      throw new InputException(sources.get(0).name() + " is empty. Did its program end normally?");
    }
    List<String> suggestions = Suggestions.of(sources.get(0));
    throw new InputException(
        sources.get(0).name()
            + " is in no format that Ranksum recognises. Name one with --format: "
            + String.join(", ", formats.stream().map(Format::name).toList())
            + "."
            + (suggestions.isEmpty()
                ? ""
                : "\nThese collectors read numbers that it holds. Keep those that matter, in a scenario or under \"formats\" in ranksum.yaml:\ncollect:\n  "
                    + String.join("\n  ", suggestions)));
  }

  private static List<String> candidates(Source source, List<Format> formats) throws IOException {
    byte[] head = source.head();
    List<Format> signed = formats.stream().filter(format -> format.isSignedBy(head)).toList();
    Collection<Format> found = signed.isEmpty() ? marked(source, formats) : signed;
    return found.isEmpty() ? suggested(source, formats) : outermost(found);
  }

  private static List<String> outermost(Collection<Format> found) {
    return found.stream()
        .map(Format::name)
        .filter(name -> found.stream().noneMatch(outer -> outer.embeds(name)))
        .toList();
  }

  private static Set<Format> marked(Source source, List<Format> formats) throws IOException {
    Set<Format> marked = new LinkedHashSet<>();
    try (Lines lines = new Lines(source)) {
      long last = Long.MAX_VALUE;
      for (String line = lines.nextPlain();
          line != null && lines.number() <= last;
          line = lines.nextPlain()) {
        for (Format format : formats) {
          if (format.isMarkedBy(line) && marked.add(format)) {
            last = lines.number() + LINES_AFTER_MARK;
          }
        }
      }
    }
    return marked;
  }

  private static List<String> suggested(Source source, List<Format> formats) throws IOException {
    for (Format format : formats) {
      if (format.isSuggestedBy(source)) {
        return List.of(format.name());
      }
    }
    return List.of();
  }
}
