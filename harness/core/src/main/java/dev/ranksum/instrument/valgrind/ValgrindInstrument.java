package dev.ranksum.instrument.valgrind;

import static java.util.stream.Collectors.joining;

import dev.ranksum.instrument.Instrument;
import dev.ranksum.instrument.WholeCommand;
import dev.ranksum.launch.Folders;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Format;
import dev.ranksum.text.Shell;
import java.util.List;
import java.util.stream.Stream;

/**
 * An instrument that runs each program of a launch under one of Valgrind's tools. Its own resources
 * are a wrapper that gives {@code start.sh} the tool's options, and a {@code tool.h} for {@code
 * follow.c}.
 */
public abstract class ValgrindInstrument implements Instrument {
  /** The wrapper's variable for {@link #ignored}. */
  protected static final String IGNORED = "RANKSUM_VALGRIND_IGNORE";

  private final ValgrindFormat format;

  protected ValgrindInstrument(ValgrindFormat format) {
    this.format = format;
  }

  protected Format format() {
    return format;
  }

  /** Those of its own package, beside its {@code tool.h}. */
  protected abstract List<String> ownSources();

  @Override
  public List<String> sources() {
    Stream<String> shared =
        Stream.of(
                "follow.c",
                "follower.c",
                "kinds.h",
                "record.h",
                "follow.sh",
                "start.sh",
                "command.sh")
            .map(name -> "valgrind/" + name);
    return Stream.of(shared, Stream.of("tool.h"), ownSources().stream())
        .flatMap(names -> names)
        .toList();
  }

  /** The programs that run without Valgrind, as patterns of its own. */
  protected static String ignored(Settings settings) {
    return settings.texts(ValgrindFormat.IGNORE).stream()
        .map(name -> name + ",*/" + name)
        .collect(joining(","));
  }

  /** The whole command runs under Valgrind, which follows it into each program that it starts. */
  @Override
  public String around(String command, String built, Folders folders) {
    return "ranksum_prefix="
        + format.prefix()
        + " ranksum_folder="
        + Shell.quote(folders.work())
        + " ranksum_built="
        + Shell.quote(built)
        + " "
        + WholeCommand.handedTo(built + "/valgrind/command.sh", command);
  }
}
