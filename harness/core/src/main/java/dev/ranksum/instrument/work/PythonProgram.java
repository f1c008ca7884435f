package dev.ranksum.instrument.work;

import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import dev.ranksum.instrument.Observation;
import dev.ranksum.instrument.valgrind.ProgramRecord;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.code.Routine;
import dev.ranksum.profile.code.Executed;
import dev.ranksum.profile.code.Located;
import dev.ranksum.profile.code.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the work counter has noted of a Python interpreter: its {@code ID.python}. The counter knows
 * only the interpreter's own functions, and the lines in this file take their place.
 */
final class PythonProgram {
  private static final Pattern ACCOUNT =
      Pattern.compile(
          "(?s)(line|imports|call) (\\d{1,15}) (\\d{1,15}) (\\d{1,15}) (\\d{1,15}) (\\d{1,9}) ([^:]*):(.*)");

  /** The interpreter, its packages and the system's libraries. */
  private static final Pattern INSTALLED =
      Pattern.compile(
          "(?s)/(usr|lib\\w*)/.*|.*/((site|dist)-packages|lib(64)?/python3[^/]*)/.*|.*/(lib)?python[^/]*");

  /** Less of Python than this explains no change. */
  private static final double LEAST_SHARE = 0.01;

  private static final double LEAST_WORK = 100_000;

  private static final String COUNTED = "without imports";
  private static final String WHOLE = "whole";
  private static final String STARTED = "started";
  private static final String PREPARED = "prepared";
  private static final String TRACED = "traced";

  private final Set<String> marks = new HashSet<>();
  private final Map<Place, Counts> lines = new HashMap<>();
  private final Map<Place, Counts> linesOfImports = new HashMap<>();
  private final Map<Located.Call, Counts> calls = new HashMap<>();

  private PythonProgram() {}

  /** From the logs of a program, which are named {@code ID.PID.log}. Empty if it is no Python. */
  static Optional<PythonProgram> beside(List<Source> logs) throws IOException {
    Optional<Source> file =
        logs.stream()
            .findFirst()
            .map(
                log ->
                    new Source(
                        log.path()
                            .resolveSibling(nameFor(String.valueOf(log.path().getFileName()))),
                        nameFor(log.name())))
            .filter(source -> Files.exists(source.path()));
    return file.isPresent() ? Optional.of(read(file.get())) : Optional.empty();
  }

  /** Whether a count is worth a further launch, which traces the lines of Python. */
  static boolean needsItsLines(Observation metric) {
    List<Routine> routines = metric.breakdown().routines();
    double all = routines.stream().mapToDouble(Routine::value).sum();
    return metric.change() != Observation.Change.NONE
        && routines.stream()
            .anyMatch(
                one ->
                    one.name().equals(Routine.PYTHON)
                        && one.value() >= Math.max(LEAST_SHARE * all, LEAST_WORK));
  }

  private static String nameFor(String log) {
    return log.replaceFirst("\\d+\\.log$", "python");
  }

  static PythonProgram read(Source source) throws IOException {
    PythonProgram program = new PythonProgram();
    try (Lines text = new Lines(source)) {
      for (String line = text.next(); line != null; line = text.next()) {
        Matcher account = ACCOUNT.matcher(line);
        if (account.matches()) {
          program.add(account);
        } else if (List.of(COUNTED, WHOLE, STARTED, PREPARED, TRACED).contains(line)) {
          program.marks.add(line);
        } else {
          throw text.error("the work counter does not write this line. The record is damaged.");
        }
      }
    }
    return program;
  }

  private void add(Matcher account) {
    Counts cost =
        Counts.of(
            Long.parseLong(account.group(2)),
            Long.parseLong(account.group(3)),
            Long.parseLong(account.group(4)),
            Long.parseLong(account.group(5)));
    String function = account.group(7);
    String rest = account.group(8);
    if (account.group(1).equals("call")) {
      calls.merge(new Located.Call(function, rest.split(":", 2)[0]), cost, Counts::plus);
    } else {
      Place place = Place.inSource(function, rest, Integer.parseInt(account.group(6)));
      (account.group(1).equals("line") ? lines : linesOfImports).merge(place, cost, Counts::plus);
    }
  }

  void addLinesTo(Executed executed) {
    if (!marks.contains(TRACED)) {
      executed.addUntracedPython();
    }
    Stream.concat(lines.keySet().stream(), linesOfImports.keySet().stream())
        .forEach(place -> executed.addPython(place.file(), place.line()));
  }

  /**
   * Adds the places of its work to those of the launch.
   *
   * @param machineCode what the counter has counted in this program
   */
  void addTo(CostsByPlace launch, CostsByPlace machineCode, ProgramRecord about) {
    if (!marks.contains(COUNTED)) {
      launch.note(
          about.name()
              + " is counted with its start and its imports, which can hide a slowdown. CPython 3.8 or later is counted without them.");
      launch.take(machineCode, place -> true);
      return;
    }
    if (marks.contains(STARTED) && !marks.contains(PREPARED)) {
      throw new CaseFailure(
          about.title()
              + " is named like Python's interpreter, but ran no script, module or command, so its work was not counted. Give it a name that does not begin with \"python\".");
    }
    launch.addInterpreter();
    replace(machineCode, lines, launch);
    replace(machineCode.imports(), linesOfImports, launch.imports());
    calls.forEach(launch::addCall);
  }

  /**
   * The project's own compiled code keeps its lines, and is taken off the Python lines that called
   * it. Those are not known, and are guessed to be the ones that are nearest to it in cost.
   */
  private void replace(CostsByPlace machineCode, Map<Place, Counts> traced, CostsByPlace launch) {
    Counts compiled = launch.take(machineCode, PythonProgram::isCompiledFromTheProject);
    Map<Place, Counts> python =
        new HashMap<>(
            marks.contains(TRACED)
                ? traced
                : Map.of(Place.inSource(Routine.PYTHON, "", 0), machineCode.ofAllPlaces()));
    while (compiled.instructions() > 0 && !python.isEmpty()) {
      long rest = compiled.instructions();
      Map.Entry<Place, Counts> caller =
          Collections.min(
              python.entrySet(),
              Comparator.comparingLong(line -> Math.abs(line.getValue().instructions() - rest)));
      launch.add(caller.getKey(), caller.getValue().less(compiled));
      compiled = compiled.less(caller.getValue());
      python.remove(caller.getKey());
    }
    python.forEach(launch::add);
  }

  private static boolean isCompiledFromTheProject(Place place) {
    return place.line() > 0 && !INSTALLED.matcher(place.object()).matches();
  }
}
