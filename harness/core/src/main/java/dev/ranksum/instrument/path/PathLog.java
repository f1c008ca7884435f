package dev.ranksum.instrument.path;

import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Program;
import dev.ranksum.model.spec.Settings;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How the log of MPI's calls is built, beside the work counter's library. */
public final class PathLog {
  public static final String COMPILER = "compiler";

  /** Among the resources of {@code work}, or as FOLDER/NAME. */
  public static final List<String> SOURCES =
      List.of(
          ("path.h log.h path.sh probe/check.sh probe/headers.h probe/gate.h probe/parameters.h"
                  + " probe/farewell.h safety/safety.c safety/host.h safety/unchecked.h"
                  + " safety/clocked.h safety/more.h safety/names.h safety/base.h safety/log.h"
                  + " safety/sites.h safety/types.h safety/communicators.h safety/kinds.h"
                  + " safety/posts.h safety/messages.h safety/collectives.h safety/requests.h"
                  + " safety/answers.h safety/calls.h")
              .split(" ", -1));

  private static final Pattern LAUNCHER = Pattern.compile("[\\w./+-]*mpi(run|exec)[\\w.-]*");

  private PathLog() {}

  /** Those of the probe's {@code check.sh}. A compiler that another collector names will do. */
  public static List<String> buildArguments(Case wanted, Settings settings) {
    Optional<String> compiler =
        Stream.concat(
                Stream.of(settings),
                wanted.collect().stream()
                    .filter(other -> List.of("probe", "safety").contains(other.format()))
                    .map(Case.Collect::settings))
            .flatMap(one -> one.text(COMPILER).stream())
            .findFirst()
            .or(() -> wanted.test().map(test -> test.needs().mpiCompiler()));
    return List.of(compiler.orElse(""), launcherOf(wanted));
  }

  private static String launcherOf(Case wanted) {
    Program program = wanted.program();
    if (program instanceof Program.Mpi) {
      return Optional.ofNullable(program.launcher()).orElse("");
    }
    return LAUNCHER
        .matcher(program.text().shown(wanted.preparation().anywhere()))
        .results()
        .map(MatchResult::group)
        .findFirst()
        .orElse("");
  }
}
