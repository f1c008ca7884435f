package dev.ranksum.experiment.diagnosis;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Knows how the runtimes of languages, sanitizers and MPIs say why they end a program. */
final class RuntimeReports {
  /** Other ranks may print between the lines of one report. */
  private static final int REACH = 400;

  /**
   * One kind of report.
   *
   * @param start finds the part of a line that begins it
   * @param sum makes one line of that part and the lines after it
   */
  private record Kind(Pattern start, BiFunction<MatchResult, List<String>, String> sum) {
    Kind(String start, BiFunction<MatchResult, List<String>, String> sum) {
      this(Pattern.compile(start), sum);
    }

    Kind(String start) {
      this(start, (found, after) -> found.group());
    }
  }

  /** One that follows from another comes after it, as a signal follows from an assertion. */
  private static final List<Kind> KINDS =
      List.of(
          new Kind(
              "(?:ERROR|WARNING): (\\w+Sanitizer: .*)",
              (found, after) ->
                  found.group(1).split("[ :]", -1)[0]
                      + first("SUMMARY: \\w+(: .*)", after)
                          .orElse(found.group(1).replaceFirst("\\w+", ""))),
          new Kind(
              "^((free|m?alloc|realloc|munmap_chunk|malloc_consolidate|mremap_chunk|tcache_\\w+)\\(\\): |double free or corruption"
                  + "|corrupted (size vs|double-linked|top size)|Fatal glibc error|\\*\\*\\* (stack smashing|buffer overflow) detected).*"),
          new Kind("^(?:\\S+: )?(.*Assertion [`'].* failed.*)", (found, after) -> found.group(1)),
          new Kind(
              "terminate called after throwing an instance of .*",
              (found, after) ->
                  found.group() + first("what\\(\\): +(.*)", after).map(": "::concat).orElse("")),
          new Kind("pure virtual method called|terminate called .*|libc\\+\\+abi: terminating.*"),
          new Kind(
              "^At line (\\d+) of file (\\S+)",
              (found, after) ->
                  first("(Fortran runtime error: .*)", after)
                      .map(error -> error + ", at " + found.group(2) + ":" + found.group(1))
                      .orElse("")),
          new Kind(
              "Fortran runtime error: .*|^ERROR STOP.*|^In file .*Error allocating.*|^Operating system error: .*|forrtl: severe.*"),
          new Kind("^Traceback \\(most recent call last\\)", RuntimeReports::python),
          new Kind(
              "Fatal Python error: .*|(error while loading shared libraries|symbol lookup error): .*"),
          new Kind("PETSC ERROR: (?!-)\\S.*"),
          new Kind(
              "\\*\\*\\* An error occurred in (\\S+)",
              (found, after) ->
                  first("\\*\\*\\* (MPI_ERR_.*)", after).orElse("an error")
                      + ", in "
                      + found.group(1)),
          new Kind(
              "\\*\\*\\* (The MPI_\\w+\\(\\) function was called .*)",
              (found, after) -> found.group(1)),
          new Kind(
              "(Fatal error in \\w+: .*?)(, error stack:)?$",
              (found, after) ->
                  found.group(1)
                      + matches(
                              "^\\w+\\(\\d+\\)\\.*: +(.*)",
                              after.stream().takeWhile(line -> !line.startsWith("Abort(")))
                          .reduce((outer, inner) -> inner)
                          .map(innermost -> ": " + innermost.group(1))
                          .orElse("")),
          new Kind("Attempting to use an MPI routine .*"),
          new Kind(
              "Program received signal SIG(?!ABRT).*?(?=\\.?$)",
              (found, after) ->
                  found.group()
                      + first("^at (\\S+\\.[fF]\\w*:\\d+)", after).map(" at "::concat).orElse("")));

  private RuntimeReports() {}

  /** The most telling report, as one line. */
  static Optional<String> among(List<String> lines) {
    for (Kind kind : KINDS) {
      for (int i = 0; i < lines.size(); i++) {
        Matcher found = kind.start().matcher(lines.get(i));
        String sum =
            found.find()
                ? kind.sum().apply(found, lines.subList(i + 1, Math.min(lines.size(), i + REACH)))
                : "";
        if (!sum.isEmpty()) {
          return Optional.of(sum);
        }
      }
    }
    return Optional.empty();
  }

  /** The exception, at the innermost frame before it that is not in an installed package. */
  private static String python(MatchResult start, List<String> after) {
    Pattern exception =
        Pattern.compile("[\\w.]*(Error|Exception|Interrupt|Exit|Warning)|(\\w+\\.)*[A-Z]\\w*: .*");
    List<String> frames = after.stream().takeWhile(exception.asMatchPredicate().negate()).toList();
    return frames.size() == after.size()
        ? ""
        : after.get(frames.size())
            + matches("^File \"([^\"<]+)\", line (\\d+)", frames.stream())
                .filter(
                    frame -> !frame.group(1).matches(".*(-packages/|/lib/python|\\.pyx|\\.pxi).*"))
                .reduce((outer, inner) -> inner)
                .map(frame -> ", at " + frame.group(1) + ":" + frame.group(2))
                .orElse("");
  }

  private static Optional<String> first(String regex, List<String> lines) {
    return matches(regex, lines.stream()).findFirst().map(found -> found.group(1));
  }

  private static Stream<MatchResult> matches(String regex, Stream<String> lines) {
    Pattern pattern = Pattern.compile(regex);
    return lines.flatMap(line -> pattern.matcher(line).results());
  }
}
