package dev.ranksum.setup.build;

import static java.util.stream.Collectors.joining;

import dev.ranksum.files.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * What a Makefile says of its compilers.
 *
 * @param compilers for each variable that names one, its command
 * @param remakesItself whether it starts make to bring an included file up to date
 */
record Makefile(Map<String, String> compilers, boolean remakesItself) {
  private static final String C = "mpicc|mpiic[cx]|gcc|clang|cc|ic[cx]|pgcc|nvc|xlc";
  private static final String CXX =
      "mpi(?:cxx|CC|c\\+\\+|icp[cx])|(?:g|c|clang|pgc|nvc)\\+\\+|CC|icp[cx]|xlC";
  private static final String FORTRAN =
      "mpi(?:f77|f90|fort|ifort|ifx)|(?:g|pg|nv)fortran|f77|f90|f95|ftn|ifort|ifx|pgf90|xlf(?:90)?";
  private static final String SUFFIX = "(?:[._-]\\S+)?";
  private static final Pattern ASSIGNMENT =
      Pattern.compile(
          "(?m)^ *(?:export +)?(\\w+)[ \\t]*[:?]?=[ \\t]*("
              + anyOf(C + "|" + CXX + "|" + FORTRAN)
              + ")(?:\\s|$)");

  private static final Pattern INCLUDE = Pattern.compile("(?m)^ *[-s]?include +(\\S+)");

  static Makefile read(Path file) throws IOException {
    String text = Text.read(file);
    Map<String, String> compilers = new TreeMap<>();
    ASSIGNMENT
        .matcher(text)
        .results()
        .forEach(match -> compilers.put(match.group(1), match.group(2)));
    return new Makefile(
        compilers,
        INCLUDE.matcher(text).results().anyMatch(match -> startsMake(text, match.group(1))));
  }

  private static boolean startsMake(String text, String target) {
    String rule = "(?m)^" + Pattern.quote(target) + " *:.*\\n(\\t.*\\n)*\\t.*(?i:\\bmake\\b)";
    return Pattern.compile(rule).matcher(text).find();
  }

  /**
   * Makes everything, since a copy of the project may hold the user's own objects. With -B, a
   * Makefile that remakes itself would start make without end.
   */
  String command() {
    return remakesItself ? "{ make clean || true; } && make" : "make -B";
  }

  /**
   * Runs make with debug information. It adds to the compilers' variables: to set them, or CFLAGS,
   * on the command line would hide every later change that the Makefile makes to them.
   */
  String commandWithDebugInformation(String fileName) {
    Set<String> variables = new TreeSet<>(List.of("CC", "CXX", "FC"));
    variables.addAll(compilers.keySet());
    return "printf '%s += -g\\n' "
        + String.join(" ", variables)
        + " >ranksum-g.mk && "
        + command()
        + " -f "
        + fileName
        + " -f ranksum-g.mk";
  }

  /** Whether a build's output says that one of its compilers is not installed. */
  boolean lacksACompilerIn(String output) {
    return compilers.values().stream()
        .map(command -> Pattern.quote(command) + ": (?i:no such file|(command )?not found)")
        .anyMatch(complaint -> Pattern.compile(complaint).matcher(output).find());
  }

  /** Options of make that put this machine's MPI compilers in place of the Makefile's. */
  String withMpiCompilers() {
    return compilers.entrySet().stream()
        .map(entry -> entry.getKey() + "='" + mpiCompilerFor(entry.getValue()) + " -g'")
        .collect(joining(" "));
  }

  private static String mpiCompilerFor(String command) {
    if (command.matches(anyOf(CXX))) {
      return "mpicxx";
    }
    return command.matches(anyOf(FORTRAN)) ? "mpif90" : "mpicc";
  }

  private static String anyOf(String names) {
    return "(?:\\S*/)?(?:" + names + ")" + SUFFIX;
  }
}
