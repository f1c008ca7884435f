package dev.ranksum.cli.terminal;

import dev.ranksum.bisect.BisectListener;
import dev.ranksum.bisect.outcome.Conclusion;
import dev.ranksum.bisect.outcome.StepStory;
import dev.ranksum.bisect.outcome.Visit;
import dev.ranksum.text.Words;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;

/** A bisection in the terminal: a line for each comparison, and then the commits to blame. */
public final class BisectPrinter implements BisectListener {
  private static final String INDENT = "    ";
  private static final int WIDTH = 79;
  private static final int LONGEST_FINDING = 160;

  private final Terminal terminal;
  private String left = "";

  public BisectPrinter(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void begins(String what) {
    line(what);
  }

  @Override
  public void narrowed(int suspects) {
    int probes = Integer.SIZE - Integer.numberOfLeadingZeros(suspects - 1);
    left = "[" + suspects + " left, about " + Words.count(probes, "probe") + "] ";
  }

  @Override
  public void working(String caseId, String what) {
    if (terminal.isLive()) {
      status(what);
    } else {
      line("  " + left + what);
    }
  }

  @Override
  public void repeating(String caseId, int repetition) {
    if (terminal.isLive()) {
      status("launching pair " + repetition);
    }
  }

  @Override
  public void visited(Visit visit) {
    left = "";
    line(
        String.format(
            Locale.ROOT,
            "%-9s%s %s: %s",
            visit.word(),
            visit.name(),
            visit.role(),
            Words.shortened(visit.text().replaceAll("\\s+", " "), LONGEST_FINDING)));
  }

  @Override
  public void interrupted() {
    line("Interrupted. The same command goes on from here.");
  }

  public void print(Conclusion conclusion, Path page) {
    line("");
    conclusion.notes().forEach(note -> line("note: " + note));
    if (conclusion.steps().isEmpty()) {
      line(conclusion.headline());
    }
    for (StepStory step : conclusion.steps()) {
      line(step.headline());
      Stream.concat(step.commits().stream(), step.findings().stream())
          .forEach(text -> line(INDENT + text));
    }
    if (!conclusion.overall().isEmpty()) {
      line(conclusion.overall());
    }
    line("Report: " + ResultPrinter.shown(page));
  }

  private void status(String what) {
    terminal.status(Words.shortened(Words.printable(left + what).replace('\n', ' '), WIDTH));
  }

  private void line(String text) {
    if (terminal.isLive()) {
      terminal.status("");
    }
    terminal.line(text);
  }
}
