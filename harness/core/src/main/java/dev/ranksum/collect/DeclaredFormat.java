package dev.ranksum.collect;

import dev.ranksum.input.LineSearch;
import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.NamedFormat;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Format;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.scenario.NamedFormats;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A named list of collectors and checks, applied to files that already exist. In a scenario they
 * join its own instead, where each may have other files, and a review can compare them.
 */
final class DeclaredFormat implements Format {
  private final String name;
  private final Supplier<NamedFormats> definitions;
  private @Nullable List<Pattern> marks;

  DeclaredFormat(String name, Supplier<NamedFormats> definitions) {
    this.name = name;
    this.definitions = definitions;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public boolean isMarkedBy(String line) {
    if (marks == null) {
      marks = definitions.get().marks(name);
    }
    for (Pattern mark : marks) {
      if (mark.matcher(line).find()) {
        return true;
      }
    }
    return false;
  }

  @Override
  public Reader configure(Settings settings) {
    NamedFormat format = definitions.get().resolve(name);
    List<Collector> collectors = format.collect().stream().map(Formats::configure).toList();
    // Where all parts read the same, the files that a user hands over are those, whatever their
    // names.
    boolean byName = collectors.stream().map(Collector::files).distinct().count() > 1;
    List<Glob> named =
        collectors.stream().flatMap(collector -> collector.files().stream()).toList();
    return (sources, sink) -> {
      List<Source> output = sources.stream().filter(source -> !isAmong(named, source)).toList();
      Function<List<Glob>, List<Source>> filesOf =
          globs ->
              globs.isEmpty() || (!byName && globs.equals(collectors.get(0).files()))
                  ? (byName ? output : sources)
                  : sources.stream().filter(source -> isAmong(globs, source)).toList();
      for (Case.Check check : format.checks()) {
        List<Glob> globs = check.files().stream().toList();
        boolean readsAll = !byName && named.containsAll(globs);
        List<Source> files = readsAll ? sources : filesOf.apply(globs);
        if (check.expectation() == Case.Expectation.STDERR || files.isEmpty()) {
          sink.note(
              "the check " + Words.quoted(check.text()) + " is left out: it is of other output.");
          continue;
        }
        for (Source source : files) {
          verify(check, source);
        }
      }
      Set<MetricKey> collected = new HashSet<>();
      for (Collector collector : collectors) {
        List<Source> files = filesOf.apply(collector.files());
        if (files.isEmpty()) {
          sink.note(
              "a "
                  + collector.format()
                  + " collector of "
                  + name
                  + " is left out: it reads other files.");
        } else {
          if (collectors.size() > 1 && !NamedFormats.SHIPPED.contains(name)) {
            requireNew(collector, files, collected);
          }
          collector.read(files, sink);
        }
      }
    };
  }

  /** In one sink, a later collector's value would take the place of an earlier one's. */
  private void requireNew(Collector collector, List<Source> files, Set<MetricKey> collected)
      throws IOException {
    for (Sample.Reading reading : collector.listing(files).readings()) {
      if (!collected.add(reading.key())) {
        throw files
            .get(0)
            .error(
                reading.key()
                    + " is collected twice by "
                    + name
                    + ". Give each its own region or measure.");
      }
    }
  }

  private static boolean isAmong(List<Glob> globs, Source source) {
    Path path = source.path();
    return IntStream.range(0, path.getNameCount())
        .mapToObj(from -> path.subpath(from, path.getNameCount()).toString())
        .anyMatch(tail -> globs.stream().anyMatch(glob -> glob.covers(tail)));
  }

  private void verify(Case.Check check, Source source) throws IOException {
    boolean wanted = check.expectation() != Case.Expectation.ABSENT;
    LineSearch search = new LineSearch(check.pattern());
    try (Lines lines = new Lines(source)) {
      for (String line = lines.nextPlain(); line != null; line = lines.nextPlain()) {
        if (search.search(line, lines, match -> {})) {
          if (wanted) {
            return;
          }
          throw lines.error(Words.quoted(line.strip()) + " is a sign of failure in " + name + ".");
        }
      }
      if (wanted) {
        throw lines.error(
            "no line matches "
                + Words.quoted(check.text())
                + ", as one does after a good run of "
                + name
                + ". Did the program end normally?");
      }
    }
  }
}
