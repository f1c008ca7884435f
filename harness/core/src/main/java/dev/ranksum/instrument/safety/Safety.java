package dev.ranksum.instrument.safety;

import dev.ranksum.instrument.Instrument;
import dev.ranksum.instrument.Wrapper;
import dev.ranksum.launch.Folders;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Format;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Launches a case once with the library that logs its MPI calls, behind the probe's gate. */
public final class Safety implements Instrument {
  private final Instrument probe;

  public Safety(Instrument probe) {
    this.probe = probe;
  }

  @Override
  public List<Format> formats() {
    return List.of(new SafetyFormat(List.copyOf(buildKeys())));
  }

  @Override
  public List<String> sources() {
    return Stream.concat(
            Stream.of(
                    "gate.c",
                    "gate.h",
                    "definitions.h",
                    "ticket.h",
                    "posix.h",
                    "headers.h",
                    "parameters.h",
                    "farewell.h",
                    "preload")
                .map(name -> "probe/" + name),
            Stream.of(
                "safety.c",
                "entrance.c",
                "more.h",
                "names.h",
                "base.h",
                "log.h",
                "sites.h",
                "types.h",
                "communicators.h",
                "buffers.h",
                "kinds.h",
                "posts.h",
                "messages.h",
                "collectives.h",
                "requests.h",
                "polls.h",
                "board.h",
                "order.h",
                "calls.h"))
        .toList();
  }

  @Override
  public Class<?> toolsOf() {
    return probe.toolsOf();
  }

  @Override
  public List<String> buildArguments(Case wanted, Settings settings) {
    return probe.buildArguments(wanted, settings);
  }

  @Override
  public boolean isQuick() {
    return true;
  }

  @Override
  public Set<String> buildKeys() {
    return probe.buildKeys();
  }

  @Override
  public List<Wrapper> wrappers(Settings settings, Folders folders) {
    return List.of(
        new Wrapper(
            "the safety check", Wrapper.Use.OWN_LAUNCH, "preload", Map.of(), unused -> false),
        preferring("lowest"),
        preferring("highest"));
  }

  private static Wrapper preferring(String source) {
    return new Wrapper(
        "the " + source + " source first",
        Wrapper.Use.IN_ANOTHER_ORDER,
        source,
        Map.of("RANKSUM_ORDER", source),
        unused -> false);
  }
}
