package dev.ranksum.cli;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.cli.terminal.Terminal;
import dev.ranksum.launch.batch.slurm.JobScript;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.LateText;
import dev.ranksum.model.spec.Program;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Prints the cases of a plan, and what is wrong with it. */
record PlanPrinter(Terminal terminal) {

  ExitCode print(Plan plan, boolean withCommands) throws IOException {
    if (withCommands) {
      int sides = plan.options().timing().against() == null ? 1 : 2;
      for (Case wanted : plan.selected()) {
        printCommands(wanted);
        if (JobScript.isNeededFor(wanted)) {
          terminal.line(
              "  job script:\n" + new JobScript(wanted, sides).text().indent(4).stripTrailing());
        }
      }
      printCost(
          plan.selected().stream()
              .filter(JobScript::isNeededFor)
              .map(wanted -> new JobScript(wanted, sides))
              .toList());
    } else {
      terminal.table(
          plan.selected().stream()
              .map(
                  wanted ->
                      List.of(
                          wanted.id().toString(),
                          wanted.site().runtime(),
                          String.join(",", wanted.tags()),
                          wanted.description().lines().findFirst().orElse("")))
              .toList(),
          4);
    }
    return printFaults(plan, withCommands ? ExitCode.FAILED : ExitCode.OK);
  }

  ExitCode printFaults(Plan plan, ExitCode ifEmpty) {
    plan.warnings().forEach(warning -> terminal.error("warning: " + warning));
    plan.problems().forEach(problem -> terminal.error(problem.message()));
    if (plan.selected().isEmpty() && plan.problems().isEmpty()) {
      terminal.error(
          plan.all().isEmpty()
              ? "There is no *.scenario.yaml file under scenarios/."
              : "No case is selected.");
      return ifEmpty;
    }
    return ExitCode.worst(plan.problems().stream().map(Problem::exitCode));
  }

  private void printCost(List<JobScript> jobs) {
    if (!jobs.isEmpty()) {
      terminal.line(
          Words.count(jobs.size(), "job")
              + ", for at most "
              + Numbers.quantity(
                  jobs.stream().mapToDouble(JobScript::nodeHours).sum(), "node-hours")
              + ". Confirming a slowdown takes one more job, of twice the length; --no-confirm rules that out.");
    }
  }

  private void printCommands(Case wanted) {
    Map<String, String> builds = new HashMap<>();
    wanted
        .preparation()
        .uses()
        .forEach(build -> builds.put(build.name(), "BUILDS/" + build.name()));
    LateText.Places places = new LateText.Places("SOURCE_DIR", builds);
    Case.Schedule schedule = wanted.schedule();
    terminal.line(
        wanted.id()
            + " ("
            + wanted.site().runtime()
            + ", at most "
            + Words.count(schedule.warmup() + schedule.max(), "launch")
            + ")");
    wanted.site().setup().lines().forEach(line -> terminal.line("  setup: " + line));
    wanted
        .preparation()
        .uses()
        .forEach(
            build ->
                terminal.line(
                    "  shared build "
                        + build.name()
                        + ": "
                        + build.command().render(places).strip()));
    Optional.ofNullable(wanted.preparation().build())
        .ifPresent(build -> terminal.line("  build: " + build.render(places).strip()));
    String launcher =
        wanted.program() instanceof Program.Mpi mpi
            ? (requireNonNullElse(mpi.launcher(), "mpirun") + " " + mpi.launcherArgs()).strip()
                + " -n "
                + mpi.placement().ranks()
                + " "
            : wanted.program() instanceof Program.Simulate simulate
                ? "smpirun -np " + simulate.ranks() + " "
                : wanted.program() instanceof Program.Replay replay
                    ? "smpirun -replay "
                        + Words.some(replay.files().stream().map(ResultPrinter::shown).toList(), 3)
                    : "";
    terminal.line("  launch: " + launcher + wanted.program().text().render(places));
  }
}
