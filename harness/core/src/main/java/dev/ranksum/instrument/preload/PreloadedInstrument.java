package dev.ranksum.instrument.preload;

import static java.util.stream.Collectors.joining;

import dev.ranksum.instrument.IgnoredPrograms;
import dev.ranksum.instrument.Instrument;
import dev.ranksum.instrument.Observation;
import dev.ranksum.instrument.Wrapper;
import dev.ranksum.launch.Folders;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Format;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * An instrument whose library is built on {@code preload/base.h}. Its {@code build.sh} sources
 * {@code preload/library.sh}. A further launch finds the stacks of a count that is new or has
 * moved.
 */
public abstract class PreloadedInstrument implements Instrument {
  private final PreloadedFormat format;
  private final String title;

  /** With a title such as "the heap counter". */
  protected PreloadedInstrument(PreloadedFormat format, String title) {
    this.format = format;
    this.title = title;
  }

  /** Those of its own package. */
  protected abstract List<String> ownSources();

  @Override
  public List<Format> formats() {
    return List.of(format);
  }

  @Override
  public List<String> sources() {
    Stream<String> shared =
        Stream.of(
                "base.h",
                "storage.h",
                "unwinding.h",
                "frames.h",
                "workers.h",
                "interpreter.h",
                "owners.h",
                "stacks.h",
                "leaving.h",
                "process.h",
                "spawning.h",
                "start",
                "library.sh")
            .map(name -> "preload/" + name);
    return Stream.concat(shared, ownSources().stream()).toList();
  }

  @Override
  public Class<?> toolsOf() {
    return PreloadedInstrument.class;
  }

  @Override
  public List<Wrapper> wrappers(Settings settings, Folders folders) {
    String prefix = "RANKSUM_" + name().toUpperCase(Locale.ROOT) + "_";
    String ignored = IgnoredPrograms.of(settings).stream().collect(joining("/", "/", "/"));
    return List.of(
        new Wrapper(
            title,
            Wrapper.Use.UNLESS_TIMED,
            "count",
            Map.of(prefix + "IGNORE", ignored),
            metric ->
                metric.change() == Observation.Change.NEW
                    || metric.change() == Observation.Change.MOVED),
        new Wrapper(
            title + " with its stacks",
            Wrapper.Use.TO_EXPLAIN,
            "explain",
            Map.of(prefix + "IGNORE", ignored, prefix + "EXPLAINS", "1"),
            metric -> metric.change() != Observation.Change.NONE));
  }

  @Override
  public boolean isQuick() {
    return true;
  }

  @Override
  public boolean looksIntoFailures() {
    return false;
  }

  @Override
  public boolean followsCommands() {
    return true;
  }
}
