package dev.ranksum.setup.suite;

import dev.ranksum.files.Text;
import dev.ranksum.text.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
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
 */
public record PytestCommand(List<String> arguments, int ranks, String origin, boolean mpi) {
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
  private static final Pattern TEST_PATHS = Pattern.compile("(?m)^\\s*testpaths\\s*=");

  private record Launch(int ranks, List<String> words, String origin) {}

  /** Empty if the project has no tests that are meant for pytest. */
  public static Optional<PytestCommand> of(Path root) throws IOException {
    List<Path> tests = ProjectFiles.in(root, TESTS);
    String settings = textOf(ProjectFiles.in(root, SETTINGS), root);
    if (tests.isEmpty() && !settings.contains("python_files")) {
      return Optional.empty();
    }
    List<Path> recipes = ProjectFiles.in(root, RECIPES);
    int ofMarks = 0;
    boolean mpi = false;
    boolean named = settings.contains("pytest") || isPackage(root);
    for (Path file : ProjectFiles.in(root, ".*\\.py")) {
      String text = Text.read(file);
      mpi |= text.contains("mpi4py");
      named |= text.contains("import pytest") || file.endsWith("conftest.py");
      for (MatchResult mark : MARK.matcher(tests.contains(file) ? text : "").results().toList()) {
        ofMarks = Math.max(ofMarks, mark.group(1) == null ? 2 : ranksIn(mark.group(1)));
      }
    }
    List<Launch> launches = new ArrayList<>();
    for (Path file : recipes) {
      String text = Text.read(file);
      named |= text.contains("pytest");
      launches.addAll(launchesIn(text, root.relativize(file).toString()));
    }
    if (!named) {
      return Optional.empty();
    }
    Optional<Launch> launch =
        launches.stream()
            .min(Comparator.comparing(one -> pathsIn(one.words, root).isEmpty() ? 0 : 1));
    List<String> arguments =
        new ArrayList<>(launch.map(one -> pathsIn(one.words, root)).orElse(List.of()));
    if (arguments.isEmpty() && !TEST_PATHS.matcher(settings).find()) {
      arguments.addAll(foldersOf(tests, root));
    }
    if (ofMarks > 0 || launch.filter(one -> one.words.contains("--with-mpi")).isPresent()) {
      arguments.add("--with-mpi");
    }
    int ranks = Math.max(ofMarks, launch.map(Launch::ranks).orElse(0));
    return Optional.of(
        new PytestCommand(
            arguments,
            ranks,
            launch.map(Launch::origin).orElse("the marks of pytest-mpi"),
            mpi || ranks > 0));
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
