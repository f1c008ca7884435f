package dev.ranksum.setup.suite;

import dev.ranksum.launch.Folders;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.spec.LateText;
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

/** Has pytest list a project's tests, and finds the project's own modules that they import. */
public final class PytestSearch {
  private static final int MOST_FOLDERS = 3;
  private static final int DEEPEST = 5;
  private static final Pattern MISSING = Pattern.compile("No module named '(\\w+)'");

  private final Workshop workshop;
  private final PytestCommand command;

  /** Each as the trial reaches it, and as the scenario does. */
  private final Map<Path, String> roots = new LinkedHashMap<>();

  private final Map<Path, String> pythonPath = new LinkedHashMap<>();

  /**
   * Prepares a search.
   *
   * @param built the folder of the shared build, which may hold the project's extension modules
   */
  public PytestSearch(Workshop workshop, PytestCommand command, Optional<Path> built) {
    this.workshop = workshop;
    this.command = command;
    built.ifPresent(folder -> roots.put(folder, "{{ builds.app }}"));
    roots.put(workshop.source(), Build.SOURCE);
  }

  public static FoundSuite untried(PytestCommand command) {
    return suite(
        command,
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
    while (true) {
      try {
        int count = list();
        progress.accept("found   " + Words.count(count, "test") + " of pytest");
        return Optional.of(
            suite(command, pythonPath.values(), OptionalInt.of(count), Optional.empty()));
      } catch (CaseFailure failure) {
        String cause = String.valueOf(failure.getMessage());
        if (workshop.isOutOfTime()) {
          return optional ? unlisted("out of time", true, progress) : Optional.of(untried(command));
        }
        if (pythonPath.size() == MOST_FOLDERS || !addFolderMissedIn(cause)) {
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
    return Optional.of(suite(command, pythonPath.values(), OptionalInt.empty(), Optional.of(toDo)));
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
      OptionalInt tests,
      Optional<String> toDo) {
    List<String> keys = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    if (command.ranks() > 0) {
      keys.add("ranks: " + command.ranks());
      notes.add(
          "Each test of pytest runs on %d ranks, as in %s."
              .formatted(command.ranks(), command.origin()));
    }
    if (!pythonPath.isEmpty()) {
      keys.add("env: {PYTHONPATH: \"" + String.join(":", pythonPath) + "\"}");
    }
    return new FoundSuite(
        "pytest", Shell.join(command.arguments()), keys, command.mpi(), tests, notes, toDo);
  }
}
