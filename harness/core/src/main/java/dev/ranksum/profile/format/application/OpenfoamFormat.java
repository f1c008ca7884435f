package dev.ranksum.profile.format.application;

import static dev.ranksum.profile.format.Scan.SECONDS;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Printed;
import dev.ranksum.input.Source;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Series;
import dev.ranksum.profile.format.Column;
import dev.ranksum.profile.format.Runs;
import dev.ranksum.profile.format.RunsFormat;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The log of an OpenFOAM solver, and the files that its {@code profiling} writes. */
public final class OpenfoamFormat extends RunsFormat {
  private static final Pattern STEP = Pattern.compile("(?:Time =|Iteration:?) (\\S+?)\\s?s?$");
  private static final Pattern CLOCKS =
      Pattern.compile("ExecutionTime = (\\S+) s +ClockTime = (\\S+) s");
  private static final Pattern SOLVE =
      Pattern.compile(
          ".*?Solving for (.+?), Initial residual = (.+?), Final residual = (.+?), No Iterations (\\d+|\\([\\d ]+\\))$");
  private static final Pattern FAILURE =
      Pattern.compile(
          "FOAM FATAL|FOAM (parallel run )?(exiting|aborting)|Foam::sig\\w+::sigHandler");

  public OpenfoamFormat() {
    super(
        "openfoam",
        "ExecutionTime = \\S+ s +ClockTime|^\\s*object +profiling;|^Build +: .*(OPENFOAM|OpenFOAM)|--> FOAM FATAL",
        "ClockTime",
        "profiling;",
        "FOAM");
  }

  @Override
  public Reader configure(Settings settings) {
    Reader logs = readingRuns((scan, runs) -> new Run(scan).read(runs));
    return (sources, sink) -> {
      List<Source> profiles = new ArrayList<>();
      List<Source> others = new ArrayList<>();
      for (Source source : sources) {
        (OpenfoamProfiling.isOne(source) ? profiles : others).add(source);
      }
      logs.read(others, sink);
      reading((scan, runs) -> OpenfoamProfiling.read(scan))
          .read(OpenfoamProfiling.lastOfEachRank(profiles, sink), sink);
    };
  }

  /** What the linear solvers did for one field. */
  private static final class Solves {
    int calls;
    double iterations;
    Optional<Printed> residual = Optional.empty();
  }

  private static final class Run {
    private final Scan scan;
    private final Map<String, Solves> fields = new LinkedHashMap<>();
    private List<Printed> clocks = List.of();
    private Optional<Printed> time = Optional.empty();
    private int steps;
    private boolean started;

    Run(Scan scan) {
      this.scan = scan;
    }

    /** Reads up to the end of a run, and says whether another may follow. */
    boolean read(Runs runs) throws IOException {
      while (scan.next()) {
        String line = scan.line();
        if ((line.contains("FOAM ") || line.contains("Foam::")) && FAILURE.matcher(line).find()) {
          throw scan.error("OpenFOAM stopped: " + Words.quoted(line));
        } else if (line.matches("End\\.?")) {
          finish(runs);
          return true;
        } else if (line.matches("Exec +: .*")) {
          scan.requireWhole(
              clocks.isEmpty() && fields.isEmpty(), "the run before this one has no end");
          started = true;
          steps = 0;
        } else if (line.startsWith("ExecutionTime")) {
          MatchResult both = whole(CLOCKS);
          clocks = List.of(scan.number(both.group(1)), scan.number(both.group(2)));
        } else if (line.contains("Solving for") && line.contains("residual")) {
          solve(whole(SOLVE));
        } else {
          scan.match(STEP).ifPresent(this::step);
        }
      }
      scan.requireWhole(
          !started && clocks.isEmpty() && fields.isEmpty(), "the run has no line \"End\"");
      return false;
    }

    private MatchResult whole(Pattern pattern) {
      Optional<MatchResult> match = scan.match(pattern);
      scan.requireWhole(match.isPresent(), Words.quoted(scan.line()) + " is not whole");
      return match.orElseThrow();
    }

    private void step(MatchResult step) {
      // Before the first step, the time may be called "constant".
      if (!Character.isLetter(step.group(1).charAt(0))) {
        time = Optional.of(scan.number(step.group(1)));
        steps++;
      }
    }

    /** A coupled solver prints each number as a vector. */
    private void solve(MatchResult solve) {
      String name = solve.group(1);
      Solves field = fields.computeIfAbsent(name, unused -> new Solves());
      if (fields.size() > Series.MOST) {
        throw Series.tooMany();
      }
      field.calls++;
      field.iterations +=
          numbers(solve.group(4), name).stream().mapToDouble(count -> count.value(Scan.ONE)).sum();
      numbers(solve.group(3), name);
      field.residual =
          numbers(solve.group(2), name).stream().max(Comparator.comparing(Printed::number));
    }

    private List<Printed> numbers(String text, String field) {
      return Fields.of(text.replace('(', ' ').replace(')', ' ')).stream()
          .map(number -> Printed.parse(number, "a residual of " + field, scan::error))
          .toList();
    }

    private void finish(Runs runs) {
      if (clocks.isEmpty() && fields.isEmpty()) {
        scan.leaveOut("a program that printed no ExecutionTime");
        return;
      }
      Labels labels = runs.next(Labels.NONE);
      if (!clocks.isEmpty()) {
        scan.row("ExecutionTime", labels)
            .put(Measure.cost("cpu_time", Unit.SECONDS), clocks.get(0), SECONDS);
        scan.row("ClockTime", labels).put(Column.TIME.as(Role.JOB_TIME), clocks.get(1), SECONDS);
      }
      // A run that stops early would look fast.
      Scan.Row loop = scan.row("Time", labels);
      loop.add(Measure.count("steps", "count").perTestbed(), steps, 0);
      time.ifPresent(
          last -> loop.add(Measure.result("reached", "").perTestbed(), last.value(Scan.ONE), 0));
      fields.forEach(
          (name, field) -> {
            Scan.Row row = scan.row(name, labels);
            row.add(Measure.count("solves", "count").perTestbed(), field.calls, 0);
            row.add(Measure.count("iterations", "count").perTestbed(), field.iterations, 0);
            field.residual.ifPresent(
                last ->
                    row.put(Measure.result("residual", "").gated(Gate.WHEN_NAMED), last, Scan.ONE));
          });
    }
  }
}
