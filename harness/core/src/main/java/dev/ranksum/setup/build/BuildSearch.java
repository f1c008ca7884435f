package dev.ranksum.setup.build;

import dev.ranksum.setup.trial.Reply;
import dev.ranksum.setup.trial.Workshop;
import dev.ranksum.text.Resource;
import dev.ranksum.text.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Tries a project's builds until one makes a program. */
public final class BuildSearch {
  private static final int MOST_BUILDS = 8;
  private static final int MOST_REMEDIES = 3;
  private static final Pattern PROGRAM =
      Pattern.compile("(?m)^(\\d+) (\\d+) (\\d+) (\\d+) (\\d+) (\\d+) (\\d+) (.+)$");

  private final Workshop workshop;
  private final Comparator<Executable> likeliest;
  private final Consumer<String> progress;
  private int trials;

  public BuildSearch(Workshop workshop, String projectName, Consumer<String> progress) {
    this.workshop = workshop;
    this.likeliest = Executable.likeliestIn(projectName.toLowerCase(Locale.ROOT));
    this.progress = progress;
  }

  /** The first of some builds that works, or else how the very first one ended. */
  public Built among(List<Build> builds) throws IOException {
    Built first = withRemedies(builds.get(0));
    Built last = first;
    int most = Math.min(builds.size(), MOST_BUILDS);
    for (int i = 1; i < most && !last.works() && !workshop.isOutOfTime(); i++) {
      last = withRemedies(builds.get(i));
    }
    return last.works() ? withMpi(last) : first;
  }

  private Built withRemedies(Build build) throws IOException {
    Built built = attempt(build);
    for (int i = 0; i < MOST_REMEDIES && !built.reply().succeeded(); i++) {
      Optional<Build> mended = Remedies.forFailure(built);
      if (mended.isEmpty() || workshop.isOutOfTime()) {
        break;
      }
      built = attempt(mended.get());
    }
    return built;
  }

  private Built withMpi(Built built) throws IOException {
    Optional<Build> parallel = Remedies.forMpi(built);
    if (built.usesMpi() || parallel.isEmpty()) {
      return built;
    }
    Built second = withRemedies(parallel.get());
    return second.usesMpi() ? second : built;
  }

  private Built attempt(Build build) throws IOException {
    Path trial = workshop.emptyFolder("trial-" + ++trials);
    // A file that a build only copies keeps its older time, and so is not taken for a program.
    Path start = Files.createFile(trial.resolve("start"));
    Path folder = Files.createDirectory(trial.resolve("build"));
    CmakeFolder cmake = new CmakeFolder(folder);
    cmake.askForTargets();
    Reply reply = workshop.run(build.script(workshop.source()), folder);
    List<Executable> programs = new ArrayList<>(reply.succeeded() ? List.of() : cmake.targets());
    if (programs.isEmpty()) {
      programs.addAll(madeIn(folder, start));
    }
    programs.sort(likeliest);
    Built built = new Built(build, folder, reply, programs);
    progress.accept("built   with " + build.describe() + ": " + ending(built));
    return built;
  }

  private static String ending(Built built) {
    return built.reply().succeeded() && !built.works()
        ? "it makes no program"
        : built.reply().ending();
  }

  private List<Executable> madeIn(Path folder, Path start) throws IOException {
    String script =
        "cd "
            + Shell.quote(folder.toString())
            + "\nset -- "
            + Shell.quote(start.toString())
            + "\n"
            + Resource.text(BuildSearch.class, "programs.sh");
    return PROGRAM
        .matcher(workshop.ask(script).output())
        .results()
        .filter(line -> Shell.isPlain(line.group(8)))
        .map(
            line ->
                new Executable(
                    line.group(8),
                    !line.group(1).equals("0"),
                    Integer.parseInt(line.group(2)),
                    !line.group(3).equals("0"),
                    !line.group(4).equals("0"),
                    !line.group(5).equals("0"),
                    line.group(6).equals("0"),
                    Long.parseLong(line.group(7))))
        .toList();
  }
}
