package dev.ranksum.instrument.work;

import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the work counter has noted of one program that a launch started: its {@code ID.txt}. */
record ProgramRecord(List<String> lines) {
  static final String HEADER = "ranksum-work 2";

  private static final Pattern LINE =
      Pattern.compile(
          "(?s)(rank|ranks) \\d{1,7}|polls \\d{1,15}|kind (program|python|shell|tool|launcher)|library (expected|entered)|mpi (suspected|seen)|(program|test|parent|starts|job|basis|compiler) .*");
  private static final Pattern COMPILER =
      Pattern.compile(
          "(?i)(GCC|clang|flang|Intel|NVIDIA)[^\\d(]*+(?:\\([^)]*\\)\\D*+)?(\\d+(?:\\.\\d+)+)");

  /** How a program is accounted for. */
  enum Kind {
    /** All its work counts. */
    PROGRAM,
    /** In a whole test: a program, or a driver that is accounted for as a shell is. */
    PYTHON,
    /** What it does beyond starting others counts. */
    SHELL,
    /** One of the system's small tools, or a shell or tool of a whole test. It is not counted. */
    TOOL,
    /** It starts ranks and waits for them. */
    LAUNCHER
  }

  static ProgramRecord read(Source source) throws IOException {
    List<String> read = new ArrayList<>();
    try (Lines lines = new Lines(source)) {
      String first = lines.next();
      if (first != null && !first.equals(HEADER)) {
        throw lines.error("this is no record of the work counter, or one of another Ranksum.");
      }
      for (String line = lines.next(); line != null; line = lines.next()) {
        if (!LINE.matcher(line).matches()) {
          throw lines.error("the work counter does not write this line. The record is damaged.");
        }
        read.add(line);
      }
    }
    ProgramRecord program = new ProgramRecord(read);
    if (!Stream.of("rank", "program", "kind").allMatch(key -> program.value(key).isPresent())) {
      throw source.error(
          "the record is cut short. Was a program still starting when the launch ended, or is the disk full?");
    }
    return program;
  }

  int rank() {
    return Integer.parseInt(value("rank").orElseThrow());
  }

  /** The size of its MPI job, or 0 if its launcher does not tell. */
  int ranks() {
    return value("ranks").map(Integer::parseInt).orElse(0);
  }

  Kind kind() {
    return Kind.valueOf(value("kind").orElseThrow().toUpperCase(Locale.ROOT));
  }

  /** As it was started. */
  String path() {
    return Words.printable(value("program").orElseThrow());
  }

  String name() {
    return path().substring(path().lastIndexOf('/') + 1);
  }

  /** For messages. */
  String title() {
    return rank() > 0 || ranks() > 1 ? path() + " on rank " + rank() : path();
  }

  /** The job of a launcher that has not been given the wrapper for its ranks. */
  Optional<String> startedJob() {
    return value("starts");
  }

  /** The job whose launcher started this program itself. */
  Optional<String> job() {
    return value("job");
  }

  /** Its name in the tree of processes, if it is part of a whole test. */
  Optional<String> idInTest() {
    return value("test");
  }

  Optional<String> parentInTest() {
    return value("parent");
  }

  boolean hasStartedMpi() {
    return lines.contains("mpi seen");
  }

  long polls() {
    return values("polls").mapToLong(Long::parseLong).sum();
  }

  /**
   * A static program needs no library. In any other, the count or the following of what it starts
   * begins when the library enters.
   */
  boolean lacksTheLibrary() {
    return lines.contains("library expected")
        && Collections.frequency(lines, "library entered") != 1;
  }

  /** Whether a program without symbols seems to have an MPI linked into it. */
  boolean seemsToHoldItsMpi() {
    return lines.contains("mpi suspected") && !hasStartedMpi();
  }

  /** What its count holds for. */
  Stream<String> tools() {
    // A distribution's patch level changes often, and hardly ever the code.
    return Stream.concat(
        values("basis"),
        values("compiler")
            .flatMap(note -> COMPILER.matcher(note).results().limit(1))
            .map(found -> found.group(1) + " " + found.group(2)));
  }

  private Optional<String> value(String key) {
    return values(key).findFirst();
  }

  private Stream<String> values(String key) {
    return lines.stream()
        .filter(line -> line.startsWith(key + " "))
        .map(line -> line.substring(key.length() + 1));
  }
}
