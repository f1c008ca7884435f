package dev.ranksum.setup;

import dev.ranksum.setup.build.Build;
import dev.ranksum.setup.build.Built;
import dev.ranksum.setup.build.Executable;
import dev.ranksum.setup.launch.Launched;
import java.util.List;
import java.util.Optional;

/**
 * What {@code init} learnt of a project by trying it.
 *
 * @param offered all the builds that its files offer
 * @param built empty if none was tried
 * @param launched empty if no program was tried
 * @param valgrind whether work can be counted on this machine
 */
record Discovered(
    List<Build> offered, Optional<Built> built, Optional<Launched> launched, boolean valgrind)
    implements Detected {
  static final Discovered NOTHING =
      new Discovered(List.of(), Optional.empty(), Optional.empty(), false);

  Optional<Build> build() {
    return built.map(Built::build).or(() -> offered.stream().findFirst());
  }

  List<Executable> programs() {
    return built.map(Built::programs).orElse(List.of());
  }

  Optional<Executable> program() {
    return launched.map(Launched::program).or(() -> programs().stream().findFirst());
  }

  /** Whether the program was seen to run to its end. */
  boolean works() {
    return launched.filter(Launched::finished).isPresent();
  }
}
