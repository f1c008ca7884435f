package dev.ranksum.cli.terminal;

import dev.ranksum.experiment.side.CasePreview;
import dev.ranksum.launch.runtimes.Runtimes;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Program;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Prints the cases of a plan, and what is wrong with it. */
public record PlanPrinter(Terminal terminal) {

  public ExitCode print(Plan plan, boolean withCommands) throws IOException {
    if (withCommands) {
      int sides = plan.options().against().isEmpty() ? 1 : 2;
      List<Runtimes.PlannedJob> jobs = new ArrayList<>();
      for (Case wanted : plan.selected()) {
        printCommands(wanted);
        Optional<Runtimes.PlannedJob> job =
            Runtimes.plannedJob(new CasePreview(wanted).jobRequest(sides));
        if (job.isPresent()) {
          terminal.line("  job script:\n" + job.get().script().indent(4).stripTrailing());
          jobs.add(job.get());
        }
      }
      printCost(jobs);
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
    // The output of list has a line for each case, and nothing else.
    shareOf(plan).ifPresent(withCommands ? terminal::line : terminal::error);
    return printFaults(plan, withCommands ? ExitCode.FAILED : ExitCode.OK);
  }

  /** How much of the run a shard has. */
  static Optional<String> shareOf(Plan plan) {
    return plan.options()
        .shard()
        .filter(unused -> !plan.chosen().isEmpty())
        .map(
            shard ->
                "Shard "
                    + shard
                    + " has "
                    + (plan.selected().isEmpty() ? "none" : plan.selected().size())
                    + " of the run's "
                    + Words.count(plan.chosen().size(), "case")
                    + ".");
  }

  public ExitCode printFaults(Plan plan, ExitCode ifEmpty) {
    plan.warnings().forEach(warning -> terminal.error("warning: " + warning));
    plan.problems().forEach(problem -> terminal.error(problem.message()));
    if (plan.chosen().isEmpty() && plan.problems().isEmpty()) {
      terminal.error(
          plan.all().isEmpty()
              ? "There is no *.scenario.yaml file under scenarios/."
              : plan.options().nothingToRun().orElse("No case is selected."));
      return ifEmpty;
    }
    return ExitCode.worst(plan.problems().stream().map(Problem::exitCode));
  }

  private void printCost(List<Runtimes.PlannedJob> jobs) {
    if (!jobs.isEmpty()) {
      terminal.line(
          Words.count(jobs.size(), "job")
              + ", for at most "
              + Numbers.quantity(
                  jobs.stream().mapToDouble(Runtimes.PlannedJob::nodeHours).sum(), "node-hours")
              + ". Confirming a slowdown takes one more job, of twice the length; --no-confirm rules that out.");
    }
  }

  private void printCommands(Case wanted) {
    CasePreview preview = new CasePreview(wanted);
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
                        + preview.render(build.command()).strip()));
    Optional.ofNullable(wanted.preparation().build())
        .ifPresent(build -> terminal.line("  build: " + preview.render(build).strip()));
    if (wanted.program() instanceof Program.Replay replay) {
      terminal.line(
          "  trace: " + Words.some(replay.files().stream().map(ResultPrinter::shown).toList(), 3));
    }
    terminal.line("  launch: " + preview.launch());
    Optional.ofNullable(wanted.after())
        .ifPresent(after -> terminal.line("  after: " + preview.render(after).strip()));
    preview
        .ownLaunches()
        .forEach((title, command) -> terminal.line("  launch with " + title + ": " + command));
  }
}
