package dev.ranksum.setup.suite;

import dev.ranksum.launch.Folders;
import dev.ranksum.launch.MpiLauncher;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.spec.LateText;
import dev.ranksum.model.spec.Program;
import dev.ranksum.setup.build.Build;
import dev.ranksum.setup.trial.Reply;
import dev.ranksum.setup.trial.Workshop;
import dev.ranksum.suite.TestListing;
import dev.ranksum.suite.TestRunner;
import dev.ranksum.suite.registry.TestRunners;
import dev.ranksum.text.Shell;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Has pytest list a project's tests, and finds the project's own modules that they import. */
public final class PytestSearch {
  private static final int MOST_FOLDERS = 3;
  private static final int DEEPEST = 5;
  private static final Pattern MISSING = Pattern.compile("No module named '(\\w+)'");

  private final Workshop workshop;
  private final @Nullable MpiLauncher launcher;
  private final List<String> notes = new ArrayList<>();
  private PytestCommand command;

  /** Each as the trial reaches it, and as the scenario does. */
  private final Map<Path, String> roots = new LinkedHashMap<>();

  private final Map<Path, String> pythonPath = new LinkedHashMap<>();

  /**
   * Prepares a search.
   *
   * @param built the folder of the shared build, which may hold the project's extension modules
   * @param launcher null if this machine can start no ranks
   */
  public PytestSearch(
      Workshop workshop,
      PytestCommand command,
      Optional<Path> built,
      @Nullable MpiLauncher launcher) {
    this.launcher = launcher;
    this.workshop = workshop;
    this.command = command;
    built.ifPresent(folder -> roots.put(folder, "{{ builds.app }}"));
    roots.put(workshop.source(), Build.SOURCE);
  }

  public static FoundSuite untried(PytestCommand command) {
    return suite(
        command,
        List.of(),
        List.of(),
        OptionalInt.empty(),
        Optional.of("check the arguments of pytest. They were not tried."));
  }

  /**
   * Lists the tests as a run will.
   *
   * @param optional whether to leave out tests that cannot be listed, as those of a side tool or of
   *     bindings that are not built
   */
  public Optional<FoundSuite> find(boolean optional, Consumer<String> progress) throws IOException {
    // An installed copy of the package would be the same at every revision.
    Path src = workshop.source().resolve("src");
    if (PytestCommand.isPackage(workshop.source()) && !ProjectFiles.in(src, ".*\\.py").isEmpty()) {
      pythonPath.put(src, Build.SOURCE + "/src");
    }
    if (!PytestCommand.isPackage(workshop.source())
        && PytestCommand.hasTopPackage(workshop.source())) {
      pythonPath.put(workshop.source(), Build.SOURCE);
    }
    while (true) {
      try {
        int count = list();
        progress.accept("found   " + Words.count(count, "test") + " of pytest");
        return Optional.of(
            suite(command, pythonPath.values(), notes, OptionalInt.of(count), Optional.empty()));
      } catch (CaseFailure failure) {
        String cause = String.valueOf(failure.getMessage());
        if (workshop.isOutOfTime()) {
          return optional ? unlisted("out of time", true, progress) : Optional.of(untried(command));
        }
        if (command.others() && cause.startsWith("pytest finds no test")) {
          return Optional.empty();
        }
        if (command.arguments().contains(PytestCommand.WITH_MPI)
            && cause.contains("unrecognized arguments: " + PytestCommand.WITH_MPI)) {
          command = command.without(PytestCommand.WITH_MPI);
          notes.add(
              "pytest-mpi is not installed. If you install it, add --with-mpi after \"pytest:\", or it skips the tests that are marked mpi.");
        } else if (pythonPath.size() == MOST_FOLDERS || !addFolderMissedIn(cause)) {
          return unlisted(cause, optional, progress);
        }
      }
    }
  }

  private Optional<FoundSuite> unlisted(String cause, boolean optional, Consumer<String> progress) {
    if (optional) {
      progress.accept("dropped pytest: " + cause);
      return Optional.empty();
    }
    String toDo = "install what the Python tests need, or activate their environment: " + cause;
    return Optional.of(
        suite(command, pythonPath.values(), notes, OptionalInt.empty(), Optional.of(toDo)));
  }

  private int list() throws IOException {
    TestRunner runner = TestRunners.named("pytest");
    String source = workshop.source().toString();
    Path output = workshop.emptyFolder("listing").resolve("tests");
    String path = String.join(":", pythonPath.keySet().stream().map(Path::toString).toList());
    Reply reply =
        workshop.run(
            (path.isEmpty() ? "" : "export PYTHONPATH=" + Shell.quote(path) + "\n")
                + "set +e\nexec >"
                + Shell.quote(output.toString())
                + "\n"
                + onRanks()
                + runner.listing(
                    Shell.join(command.arguments()), new Folders(source, source, name -> name)),
            workshop.source());
    if (!reply.succeeded()) {
      throw new CaseFailure(
          reply
              .output()
              .lines()
              .reduce("", (earlier, last) -> last)
              .replaceFirst(".*?error: ", ""));
    }
    return runner
        .read(new TestListing(output, new LateText.Places(source, Map.of()), source))
        .size();
  }

  private String onRanks() {
    Program.Placement ranks = new Program.Placement(command.ranks(), null, null, null);
    return command.ranks() == 0 || launcher == null
        ? ""
        : TestRunner.onRanks(command.ranks(), launcher.command(ranks, null, "", "", List.of()));
  }

  private boolean addFolderMissedIn(String cause) throws IOException {
    for (MatchResult missing : MISSING.matcher(cause).results().toList()) {
      for (Map.Entry<Path, String> root : roots.entrySet()) {
        Optional<Path> folder = folderOf(missing.group(1), root.getKey());
        if (folder.isPresent() && !pythonPath.containsKey(folder.get())) {
          String beneath = root.getKey().relativize(folder.get()).toString();
          pythonPath.put(folder.get(), root.getValue() + (beneath.isEmpty() ? "" : "/" + beneath));
          return true;
        }
      }
    }
    return false;
  }

  /** The highest folder from which a module can be imported. */
  private static Optional<Path> folderOf(String module, Path root) throws IOException {
    try (Stream<Path> paths = Files.walk(root, DEEPEST)) {
      return paths
          .filter(path -> !path.equals(root) && Shell.isPlain(root.relativize(path).toString()))
          .filter(path -> !path.toString().contains("/site-packages/"))
          .filter(
              path ->
                  path.getFileName().toString().matches(module + "(\\.py|(\\..+)?\\.so)")
                      || (path.endsWith(module) && Files.exists(path.resolve("__init__.py"))))
          .map(path -> path.resolve("..").normalize())
          .filter(folder -> !Files.exists(folder.resolve("__init__.py")))
          .min(Comparator.comparing(Path::getNameCount).thenComparing(Path::toString));
    }
  }

  private static FoundSuite suite(
      PytestCommand command,
      Collection<String> pythonPath,
      List<String> findings,
      OptionalInt tests,
      Optional<String> toDo) {
    List<String> keys = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    if (command.ranks() > 0) {
      keys.add("ranks: " + command.ranks());
      notes.add(
          "Each of them runs on %d ranks, as in %s.".formatted(command.ranks(), command.origin()));
    }
    notes.addAll(findings);
    if (!command.left().isEmpty()) {
      notes.add(
          "It leaves out the test files in %s. To gate them, add that after \"pytest:\"."
              .formatted(String.join(", ", command.left())));
    }
    if (!pythonPath.isEmpty()) {
      keys.add("env: {PYTHONPATH: \"" + String.join(":", pythonPath) + "\"}");
    }
    return new FoundSuite(
        "pytest",
        Shell.join(command.arguments()),
        keys,
        command.mpi(),
        false,
        false,
        tests,
        notes,
        toDo);
  }
}
