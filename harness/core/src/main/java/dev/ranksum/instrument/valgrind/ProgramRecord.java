package dev.ranksum.instrument.valgrind;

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

/**
 * What an instrument under Valgrind has noted of one program that a launch started: its {@code
 * ID.txt}.
 */
public record ProgramRecord(List<String> lines) {

  private static final Pattern LINE =
      Pattern.compile(
          "(?s)(rank|ranks) \\d{1,7}|polls \\d{1,15}|turns( \\d{1,15}){4}|kind (program|python|shell|tool|launcher)|library (expected|entered)|mpi (suspected|seen)|linked statically|python threads|(sanitizer|program|test|parent|starts|job|basis|compiler) .*");
  private static final Pattern COMPILER =
      Pattern.compile(
          "(?i)(GCC|clang|flang|Intel|NVIDIA)[^\\d(]*+(?:\\([^)]*\\)\\D*+)?(\\d+(?:\\.\\d+)+)");

  /** How a program is accounted for. */
  public enum Kind {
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

  static ProgramRecord read(Source source, String header) throws IOException {
    List<String> read = new ArrayList<>();
    try (Lines lines = new Lines(source)) {
      String first = lines.next();
      if (first != null && !first.equals(header)) {
        throw lines.error("this is no record of this collector, or one of another Ranksum.");
      }
      for (String line = lines.next(); line != null; line = lines.next()) {
        if (!LINE.matcher(line).matches()) {
          throw lines.error("Ranksum does not write this line. The record is damaged.");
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

  public int rank() {
    return Integer.parseInt(value("rank").orElseThrow());
  }

  /** The size of its MPI job, or 0 if its launcher does not tell. */
  public int ranks() {
    return value("ranks").map(Integer::parseInt).orElse(0);
  }

  public Kind kind() {
    return Kind.valueOf(value("kind").orElseThrow().toUpperCase(Locale.ROOT));
  }

  /** As it was started. */
  public String path() {
    return Words.printable(value("program").orElseThrow());
  }

  public String name() {
    return path().substring(path().lastIndexOf('/') + 1);
  }

  /** For messages. */
  public String title() {
    return rank() > 0 || ranks() > 1 ? path() + " on rank " + rank() : path();
  }

  /** The job of a launcher that has not been given the wrapper for its ranks. */
  public Optional<String> startedJob() {
    return value("starts");
  }

  /** The job whose launcher started this program itself. */
  Optional<String> job() {
    return value("job");
  }

  /** Its name in the tree of processes, if it is part of a whole test. */
  public Optional<String> idInTest() {
    return value("test");
  }

  public Optional<String> parentInTest() {
    return value("parent");
  }

  public boolean hasStartedMpi() {
    return lines.contains("mpi seen");
  }

  public boolean hasPythonThreads() {
    return lines.contains("python threads");
  }

  /**
   * What its loops of polls have cost: instructions, accesses, misses, misses of the last level.
   */
  public List<long[]> turns() {
    return values("turns")
        .map(line -> Stream.of(line.split(" ", -1)).mapToLong(Long::parseLong).toArray())
        .toList();
  }

  public long polls() {
    return values("polls").mapToLong(Long::parseLong).sum();
  }

  /**
   * A static program needs no library. In any other, the count or the following of what it starts
   * begins when the library enters.
   */
  public boolean lacksTheLibrary() {
    return lines.contains("library expected")
        && Collections.frequency(lines, "library entered") != 1;
  }

  /** Whether a program without symbols seems to have an MPI linked into it. */
  public boolean seemsToHoldItsMpi() {
    return lines.contains("mpi suspected") && !hasStartedMpi();
  }

  public Optional<String> sanitizer() {
    return value("sanitizer").map(Words::printable);
  }

  public boolean isLinkedStatically() {
    return lines.contains("linked statically");
  }

  /** What its count holds for. */
  public Stream<String> tools() {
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
