package dev.ranksum.experiment.side;

import static dev.ranksum.model.LaunchFailure.STACKS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ranksum.experiment.diagnosis.Diagnosis;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Output;
import dev.ranksum.model.result.Execution;
import dev.ranksum.text.FileName;
import dev.ranksum.text.Words;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a case's steps printed: its builds and its last launch. */
public final class CaseLog {

  private static final int TAIL_BYTES = 4000;
  private static final int TAIL_LINES = 40;
  private static final int MOST_STACK_LINES = 200;

  private final Path file;
  private final String name;
  private final String side;
  private final StringBuilder tail;

  public CaseLog(Path report, String caseId) {
    name = nameOf(caseId);
    file = report.resolve(name);
    side = "";
    tail = new StringBuilder();
  }

  private CaseLog(CaseLog whole, String revision) {
    name = whole.name;
    file = whole.file;
    side = " of " + revision;
    tail = whole.tail;
  }

  /** The same log, for the steps of another revision. */
  public CaseLog about(String revision) {
    return new CaseLog(this, revision);
  }

  public static String nameOf(String caseId) {
    return Execution.LOGS + "/" + FileName.of(caseId) + ".log";
  }

  /** The log's place in the report; null if nothing was printed. */
  public @Nullable String name() {
    return tail.isEmpty() ? null : name;
  }

  public String tail() {
    List<String> lines = tail.toString().lines().toList();
    long ofStacks = tail.substring(tail.lastIndexOf(STACKS) + 1).lines().count();
    int kept =
        TAIL_LINES + (tail.indexOf(STACKS) < 0 ? 0 : (int) Math.min(ofStacks, MOST_STACK_LINES));
    return Words.printable(
        String.join("\n", lines.subList(Math.max(0, lines.size() - kept), lines.size())));
  }

  /** Adds a sentence of Ranksum's own about a step. */
  void note(String title, String predicate) throws IOException {
    append("--- " + title + side + " " + predicate + "\n");
  }

  private void append(String line) throws IOException {
    Files.createDirectories(requireNonNull(file.getParent()));
    Files.writeString(file, line, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    tail.append(line);
  }

  void add(String title, Outcome outcome) throws IOException {
    add("--- " + title + side + ": standard output", outcome.stdout());
    add("--- " + title + side + ": standard error", outcome.stderr());
  }

  /** Adds what the ranks of a launch have told. The tail holds all of their stacks. */
  void add(String title, Diagnosis ranks) throws IOException {
    for (Map.Entry<Integer, Path> rest : ranks.unwritten()) {
      add(
          "--- " + title + side + ": what rank " + rest.getKey() + " had not written yet",
          rest.getValue());
    }
    List<String> stacks = ranks.stacks();
    if (!stacks.isEmpty()) {
      append(STACKS + title + side + "\n" + String.join("\n", stacks) + "\n");
    }
  }

  private void add(String heading, Path output) throws IOException {
    if (output.toFile().length() == 0) {
      return;
    }
    Files.createDirectories(requireNonNull(file.getParent()));
    try (OutputStream out = new FileOutputStream(file.toFile(), true)) {
      out.write((heading + "\n").getBytes(UTF_8));
      out.write(Output.ends(output));
      out.write('\n');
    }
    tail.append(heading).append('\n').append(end(output).stripTrailing()).append('\n');
  }

  public static String end(Path output) throws IOException {
    try (InputStream in = Files.newInputStream(output)) {
      in.skipNBytes(Math.max(0, Files.size(output) - TAIL_BYTES));
      return new String(in.readNBytes(TAIL_BYTES), UTF_8);
    }
  }
}
