package dev.ranksum.cli.terminal;

import static java.util.Objects.requireNonNull;

import dev.ranksum.model.ExitCode;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.run.Observer;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Shows how a run gets on: a bar in a terminal, and a plain line for each case elsewhere. */
public final class Progress implements Observer {
  private static final int WIDTH = 79;
  private static final int WIDEST_MESSAGE = 40;

  private final Terminal terminal;
  private final NextCommand nextCommand;
  private @Nullable ProgressBar bar;
  private @Nullable ExitCode exitCode;
  private List<String> warnedBeforehand = List.of();
  private boolean drawing;
  private int total;
  private int done;

  public Progress(Terminal terminal, NextCommand nextCommand) {
    this.terminal = terminal;
    this.nextCommand = nextCommand;
  }

  /** Empty if the run never got as far as its reports. */
  public Optional<ExitCode> exitCode() {
    return Optional.ofNullable(exitCode);
  }

  @Override
  public void planned(Plan plan) {
    total = plan.selected().size();
    if (total == 0) {
      return;
    }
    plan.problems().forEach(problem -> terminal.error(problem.message()));
    PlanPrinter.shareOf(plan).ifPresent(terminal::line);
    warnedBeforehand = plan.warnings();
    warnedBeforehand.forEach(warning -> terminal.line("warning: " + warning));
    if (terminal.isLive()) {
      drawing = true;
      bar =
          new ProgressBarBuilder()
              .setInitialMax(total)
              .setStyle(ProgressBarStyle.ASCII)
              .hideEta()
              .continuousUpdate()
              .setUpdateIntervalMillis(500)
              .setConsumer(new DelegatingProgressBarConsumer(this::draw, WIDTH))
              .build();
    } else {
      terminal.line("Running " + Words.count(total, "case"));
    }
  }

  @Override
  public void working(String caseId, String what) {
    if (bar == null) {
      terminal.line("  " + what);
    } else {
      show(what);
    }
  }

  @Override
  public void repeating(String caseId, int repetition) {
    if (bar != null) {
      show(Words.shortened(caseId, WIDEST_MESSAGE - 5) + " #" + repetition);
    }
  }

  @Override
  public void finished(CaseResult result) {
    if (result.unrun()) {
      return;
    }
    done++;
    if (bar == null) {
      terminal.line(
          "[" + done + "/" + total + "] ",
          result.verdict(),
          result.id()
              + " ("
              + Numbers.quantity(result.execution().seconds(), "s")
              + (result.isFlaky() ? ", flaky)" : ")"));
    } else {
      bar.step();
    }
  }

  @Override
  public void published(RunResult run, Path report) {
    if (bar != null) {
      bar.close();
      erase();
    }
    exitCode = run.exitCode();
    GitHubActions.tell(run, report, terminal);
    new ResultPrinter(terminal, nextCommand).print(run, report, warnedBeforehand);
  }

  private void show(String message) {
    requireNonNull(bar)
        .setExtraMessage(
            String.format(
                Locale.ROOT,
                "%-" + WIDEST_MESSAGE + "s",
                Words.shortened(Words.printable(message).replace('\n', ' '), WIDEST_MESSAGE)));
  }

  private synchronized void draw(String text) {
    if (drawing) {
      terminal.status(text);
    }
  }

  private synchronized void erase() {
    drawing = false;
    terminal.status("");
  }
}
