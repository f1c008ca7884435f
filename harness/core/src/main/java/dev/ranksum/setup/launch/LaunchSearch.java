package dev.ranksum.setup.launch;

import static dev.ranksum.model.ExitCode.FAILED;

import dev.ranksum.files.Trees;
import dev.ranksum.launch.MpiLauncher;
import dev.ranksum.model.spec.Program;
import dev.ranksum.setup.build.Built;
import dev.ranksum.setup.build.Executable;
import dev.ranksum.setup.launch.Launched.Ending;
import dev.ranksum.setup.trial.Reply;
import dev.ranksum.setup.trial.Workshop;
import dev.ranksum.text.Shell;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Launches a program with one problem after another, until one is brief. */
public final class LaunchSearch {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  /** Some programs need a square or a cube of ranks. One rank sends nothing, so it comes last. */
  private static final List<Integer> RANKS = List.of(2, 4, 8, 1);

  private static final Pattern MAY_BE_INPUT =
      Pattern.compile(
          "(?i)(?!.*\\.(c|cc|cpp|cxx|cu|h|hh|hpp|inc|f|f\\d\\d|o|a|so|mod|md|out|log)$)\\w[\\w+-]*\\.[\\w.]+");

  private final Workshop workshop;
  private final Built built;
  private final Executable program;
  private final @Nullable MpiLauncher launcher;
  private final Consumer<String> progress;
  private @Nullable String help;

  /**
   * Prepares to launch one of a build's programs.
   *
   * @param launcher null for a program without MPI
   */
  public LaunchSearch(
      Workshop workshop,
      Built built,
      Executable program,
      @Nullable MpiLauncher launcher,
      Consumer<String> progress) {
    this.workshop = workshop;
    this.built = built;
    this.program = program;
    this.launcher = launcher;
    this.progress = progress;
  }

  /** The launch that ended best. */
  public Launched best() throws IOException {
    List<String> named = filesThatItNames();
    List<ProgramInput> problems =
        Stream.concat(
                new Examples(workshop, built, program).find().stream(),
                Stream.of(ProgramInput.BARE))
            .map(problem -> launcher == null ? problem.on(1) : problem)
            .map(problem -> problem.inputs().isEmpty() ? problem.reading(named) : problem)
            .distinct()
            .toList();
    Launched best = shortened(onAnyRanks(problems.get(0)));
    for (ProgramInput problem : problems.subList(1, problems.size())) {
      // What an example does in a while is worth more than what no arguments do at once.
      boolean enough =
          best.ending() == Ending.BRIEF || (best.started() && problem.arguments().isEmpty());
      if (!enough && !workshop.isOutOfTime()) {
        best = best.orBetter(shortened(onAnyRanks(problem)));
      }
    }
    return best;
  }

  private Launched onAnyRanks(ProgramInput problem) throws IOException {
    Launched best = launch(problem);
    for (int ranks : launcher == null ? List.<Integer>of() : RANKS) {
      if (ranks != problem.ranks()
          && !best.started()
          && !best.lacksSomething()
          && !workshop.isOutOfTime()) {
        best = best.orBetter(launch(problem.on(ranks)));
      }
    }
    return best;
  }

  private Launched shortened(Launched whole) throws IOException {
    Launched best = whole;
    for (Shortening way : Shortening.values()) {
      if (!whole.isTooLong() || best.isInstant() || workshop.isOutOfTime()) {
        break;
      }
      Optional<ProgramInput> shorter = way.byInputs(best.problem(), workshop.source());
      if (shorter.isEmpty()) {
        shorter = way.byOption(best.problem(), help(whole));
      }
      if (shorter.isPresent()) {
        best = launch(shorter.get()).orBetter(best);
      }
    }
    return best;
  }

  /** What the program prints when asked for help; nothing if it sets to work instead. */
  private String help(Launched whole) throws IOException {
    if (help == null) {
      help = "";
      for (String flag : List.of("--help", "-h")) {
        Reply reply = run(whole.problem(), program() + " " + flag);
        if (reply.timedOut() || reply.seconds() > whole.reply().seconds() * 0.8) {
          break;
        }
        help += reply.output();
      }
    }
    return help;
  }

  private Launched launch(ProgramInput problem) throws IOException {
    Launched launched = new Launched(program, problem, run(problem, problem.commandOf(program())));
    progress.accept(
        "ran     "
            + problem.commandOf(program.path())
            + (problem.edits().isEmpty() ? "" : " with " + String.join(", ", problem.edits()))
            + (launcher == null ? "" : " on " + Words.count(problem.ranks(), "rank"))
            + ": "
            + switch (launched.ending()) {
              case BRIEF, LONG ->
                  String.format(Locale.ROOT, "ok, in %.1f s", launched.reply().seconds());
              case UNFINISHED -> "stopped, since it takes long";
              case COMPLAINED, FAILED -> "failed: " + launched.reply().cause();
            });
    return launched;
  }

  private Reply run(ProgramInput problem, String command) throws IOException {
    Path folder = workshop.emptyFolder("launch");
    for (String input : problem.inputs()) {
      Path copy = folder.resolve(Path.of(input).getFileName());
      Trees.copy(workshop.source().resolve(input), copy);
      if (problem.shortened().containsKey(input)) {
        Files.writeString(copy, problem.shortened().get(input));
      }
    }
    Program.Placement placement = new Program.Placement(problem.ranks(), null, null, null);
    return workshop.run(
        "export OMP_NUM_THREADS=1\n"
            + (launcher == null
                ? command
                : launcher.command(placement, null, "", command, List.of())),
        folder,
        PATIENCE);
  }

  private String program() {
    return Shell.quote(built.folder().resolve(program.path()).toString());
  }

  /** The files beside the build's description whose names are in the program, to be opened. */
  private List<String> filesThatItNames() throws IOException {
    Path folder = workshop.source().resolve(built.build().folder());
    List<String> names = new ArrayList<>();
    for (Path file : Trees.children(folder)) {
      String name = file.getFileName().toString();
      if (MAY_BE_INPUT.matcher(name).matches()
          && Files.isRegularFile(file)
          && !Files.isExecutable(file)) {
        names.add(name);
      }
    }
    Path list = Files.write(built.folder().resolveSibling("names"), names);
    return workshop
        .ask("grep -a -o -F -f " + Shell.quote(list.toString()) + " " + program())
        .output()
        .lines()
        .filter(names::contains)
        .distinct()
        .map(name -> workshop.source().relativize(folder.resolve(name)).toString())
        .toList();
  }
}
