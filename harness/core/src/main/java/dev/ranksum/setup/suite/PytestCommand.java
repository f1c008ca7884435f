package dev.ranksum.setup.suite;

import dev.ranksum.files.Text;
import dev.ranksum.text.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How a project starts pytest, as its CI files, its README and the marks of its tests show. It only
 * reads.
 *
 * @param ranks 0 if the tests are not meant for an MPI launcher
 * @param origin what shows that they are
 * @param mpi whether the project uses MPI at all
 * @param others whether it only takes the tests that other commands leave, which may be none
 * @param left the folders with test files that no command takes
 */
public record PytestCommand(
    List<String> arguments,
    int ranks,
    String origin,
    boolean mpi,
    boolean others,
    List<String> left) {
  static final String WITH_MPI = "--with-mpi";

  private static final int MOST_RANKS = 8;
  private static final String TESTS = "test_.*\\.py|.*_test\\.py";
  private static final String SETTINGS = "pytest\\.ini|pyproject\\.toml|setup\\.cfg|tox\\.ini";
  private static final String RECIPES =
      "(?i).*\\.(ya?ml|sh)|(readme|contributing|testing).*|makefile|jenkinsfile|tox\\.ini|pyproject\\.toml"
          + "|.*requirements.*\\.txt";
  private static final Pattern UNDER_MPI =
      Pattern.compile("\\b(?:mpirun|mpiexec|srun)\\b(.{0,200}?)\\bpy\\.?test(?![\\w.-])(.*)");
  private static final Pattern RANKS = Pattern.compile("\\s--?np? ?(\\d{1,4})\\b");
  private static final Pattern GPU = Pattern.compile("(?i)gpu|cuda|cupy|nccl|rocm");
  private static final Pattern MARK =
      Pattern.compile("\\bmark\\.mpi\\b(?:\\(\\s*min_size\\s*=\\s*(\\d{1,4}))?");
  private static final Pattern DEFINES_A_TEST = Pattern.compile("(?m)^\\s*(async +)?def +test");
  private static final Pattern TEST_PATHS = Pattern.compile("(?m)^\\s*testpaths\\s*=");

  private record Launch(int ranks, List<String> words, String origin) {}

  /**
   * The commands that together run all tests; none if the project has no tests that are meant for
   * pytest.
   *
   * @param hasBuild whether it has a build, so that its Python files may be mere scripts
   */
  public static List<PytestCommand> of(Path root, boolean hasBuild) throws IOException {
    List<Path> tests = ProjectFiles.in(root, TESTS);
    String settings = textOf(ProjectFiles.in(root, SETTINGS), root);
    boolean ownNames = settings.contains("python_files");
    if (tests.isEmpty() && !ownNames) {
      return List.of();
    }
    Map<Path, Integer> marked = new HashMap<>();
    boolean mpi = false;
    boolean named = settings.contains("pytest") || isPackage(root);
    boolean python = !hasBuild || hasTopPackage(root);
    for (Path file : ProjectFiles.in(root, ".*\\.py")) {
      String text = Text.read(file);
      mpi |= text.contains("mpi4py");
      named |= text.contains("import pytest") || file.endsWith("conftest.py");
      if (tests.contains(file)) {
        named |= python && DEFINES_A_TEST.matcher(text).find();
        for (MatchResult mark : MARK.matcher(text).results().toList()) {
          marked.merge(file, mark.group(1) == null ? 2 : ranksIn(mark.group(1)), Math::max);
        }
      }
    }
    List<Launch> launches = new ArrayList<>();
    for (Path file : ProjectFiles.in(root, RECIPES)) {
      String text = Text.read(file);
      named |= text.contains("pytest");
      launches.addAll(launchesIn(text, root.relativize(file).toString()));
    }
    return named
        ? new Division(root, tests, marked, mpi, TEST_PATHS.matcher(settings).find(), ownNames)
            .among(launches)
        : List.of();
  }

  /**
   * Divides a project's tests among commands.
   *
   * @param marked the ranks that the marks of a file ask for
   * @param ownPaths whether the project's settings name the tests' folders
   * @param ownNames whether they name the tests' files, so that {@code tests} may lack some
   */
  private record Division(
      Path root,
      List<Path> tests,
      Map<Path, Integer> marked,
      boolean mpi,
      boolean ownPaths,
      boolean ownNames) {
    List<PytestCommand> among(List<Launch> launches) {
      Optional<Launch> whole =
          launches.stream().filter(one -> pathsIn(one.words, root).isEmpty()).findFirst();
      List<PytestCommand> commands = new ArrayList<>();
      List<String> taken = new ArrayList<>();
      for (Launch launch : whole.isPresent() ? List.<Launch>of() : launches) {
        List<String> paths =
            pathsIn(launch.words, root).stream()
                .filter(path -> !liesIn(root.resolve(path), taken))
                .toList();
        if (!paths.isEmpty()) {
          commands.add(command(paths, taken, Optional.of(launch)));
          taken.addAll(paths);
        }
      }
      List<Path> rest = tests.stream().filter(file -> !liesIn(file, taken)).toList();
      List<String> folders = ownPaths ? List.of() : foldersOf(rest, root);
      if (taken.isEmpty() || !rest.isEmpty() || (ownNames && !liesIn(root, taken))) {
        commands.add(command(folders, taken, whole));
      }
      List<String> left =
          rest.stream()
              .filter(file -> !ownPaths && !liesIn(file, folders))
              .map(file -> root.relativize(file).getName(0).toString())
              .distinct()
              .toList();
      PytestCommand first = commands.get(0);
      commands.set(
          0, new PytestCommand(first.arguments, first.ranks, first.origin, first.mpi, false, left));
      return commands;
    }

    /** Without paths, it takes those of the project's settings. */
    private PytestCommand command(List<String> paths, List<String> taken, Optional<Launch> launch) {
      List<String> arguments = new ArrayList<>(paths);
      for (String path : taken) {
        // --ignore has no effect on a folder that testpaths names.
        boolean folder = ownPaths && Files.isDirectory(root.resolve(path));
        arguments.add(folder ? "--ignore-glob=" + path + "/*" : "--ignore=" + path);
      }
      int ofMarks =
          marked.entrySet().stream()
              .filter(file -> paths.isEmpty() || liesIn(file.getKey(), paths))
              .filter(file -> !liesIn(file.getKey(), taken))
              .mapToInt(Map.Entry::getValue)
              .max()
              .orElse(0);
      if (ofMarks > 0 || launch.filter(one -> one.words.contains(WITH_MPI)).isPresent()) {
        arguments.add(WITH_MPI);
      }
      int ranks = Math.max(ofMarks, launch.map(Launch::ranks).orElse(0));
      return new PytestCommand(
          arguments,
          ranks,
          launch.map(Launch::origin).orElse("the marks of pytest-mpi"),
          mpi || ranks > 0,
          launch.isEmpty(),
          List.of());
    }

    private boolean liesIn(Path file, List<String> paths) {
      return paths.stream()
          .anyMatch(path -> file.normalize().startsWith(root.resolve(path).normalize()));
    }
  }

  PytestCommand without(String argument) {
    List<String> fewer = arguments.stream().filter(one -> !one.equals(argument)).toList();
    return new PytestCommand(fewer, ranks, origin, mpi, others, left);
  }

  /** Whether a folder of the root is a package, and not one of tests. */
  static boolean hasTopPackage(Path root) throws IOException {
    return ProjectFiles.in(root, "__init__\\.py").stream()
        .map(root::relativize)
        .anyMatch(file -> file.getNameCount() == 2 && !file.toString().startsWith("test"));
  }

  public static boolean isPackage(Path root) {
    return Stream.of("pyproject.toml", "setup.py").anyMatch(n -> Files.exists(root.resolve(n)));
  }

  private static String textOf(List<Path> files, Path root) throws IOException {
    StringBuilder text = new StringBuilder();
    for (Path file : files) {
      text.append(root.equals(file.getParent()) ? Text.read(file) + "\n" : "");
    }
    return text.toString();
  }

  private static List<Launch> launchesIn(String text, String origin) {
    List<Launch> launches = new ArrayList<>();
    for (String line : text.replace("\\\n", " ").lines().toList()) {
      Matcher launch = UNDER_MPI.matcher(line);
      if (launch.find() && !line.strip().startsWith("#") && !GPU.matcher(line + origin).find()) {
        Matcher ranks = RANKS.matcher(launch.group(1));
        String command = launch.group(2).replaceFirst("[`\"'|&;#>].*", "");
        launches.add(
            new Launch(
                ranks.find() ? ranksIn(ranks.group(1)) : 2,
                List.of(command.strip().split("\\s+", -1)),
                origin));
      }
    }
    return launches;
  }

  /** One rank sends nothing. */
  private static int ranksIn(String number) {
    return Math.max(2, Math.min(Integer.parseInt(number), MOST_RANKS));
  }

  /** The words that name tests. What follows an option such as {@code --cov} does not. */
  private static List<String> pathsIn(List<String> words, Path root) {
    List<String> paths = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i).replaceFirst("^\\./(?=.)", "").replaceFirst("(?<=.)/$", "");
      if (Shell.isPlain(word)
          && !word.matches("[-/].*|.*\\.\\..*")
          && (i == 0 || !words.get(i - 1).matches("--(cov|ignore|deselect|rootdir)|-[ckmp]"))
          && (Files.isDirectory(root.resolve(word))
              || (word.endsWith(".py") && Files.exists(root.resolve(word))))) {
        paths.add(word);
      }
    }
    return paths;
  }

  /** The top folders that hold tests. Examples and the like may be named as tests are. */
  private static List<String> foldersOf(List<Path> tests, Path root) {
    List<String> folders =
        tests.stream()
            .map(root::relativize)
            .map(file -> file.getNameCount() == 1 ? "." : file.getName(0).toString())
            .distinct()
            .toList();
    List<String> own =
        folders.stream()
            .filter(name -> !name.matches("(?i)examples?|docs?|bench\\w*|build.*"))
            .filter(name -> !GPU.matcher(name).find() && Shell.isPlain(name))
            .toList();
    return own.isEmpty() || own.contains(".") ? List.of(".") : own;
  }
}
