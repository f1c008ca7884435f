package dev.ranksum.report;

import dev.ranksum.history.History;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** {@code summary.md}, for a comment on a pull request. */
final class MarkdownReport implements Report {

  /** GitHub refuses a comment of more than 65,536 characters. */
  private static final int LONGEST = 60_000;

  private static final int MOST_CASES = 64;
  private static final int MOST_FINDINGS = 5;
  private static final int LONGEST_LINE = 500;

  record Item(String id, Verdict verdict, List<String> lines) {}

  /**
   * What the template shows.
   *
   * @param approve every line is indented, which makes it a code block whatever it holds
   */
  record View(
      Summary summary, List<String> problems, List<Item> items, long omitted, String approve) {}

  @Override
  public List<String> entries() {
    return List.of(Reports.SUMMARY);
  }

  @Override
  public void write(RunResult run, History history, Path folder) throws IOException {
    String text = render(run, MOST_CASES);
    for (int most = MOST_CASES / 2; text.length() > LONGEST && most > 0; most /= 2) {
      text = render(run, most);
    }
    Files.writeString(folder.resolve(Reports.SUMMARY), text);
  }

  private static String render(RunResult run, int most) throws IOException {
    Summary summary = new Summary(run);
    List<CaseResult> notable =
        run.worstFirst().stream().filter(result -> result.verdict() != Verdict.PASSED).toList();
    List<String> problems =
        Stream.concat(
                run.problemsOfNoCase().stream().map(Problem::message), run.warnings().stream())
            .limit(most)
            .map(MarkdownReport::line)
            .toList();
    List<Item> items =
        notable.stream()
            .limit(most)
            .map(
                result ->
                    new Item(
                        line(result.id()),
                        result.verdict(),
                        result.findings().isEmpty()
                            ? List.of(line(result.message()))
                            : result.findings().stream()
                                .limit(MOST_FINDINGS)
                                .map(finding -> line(finding.text()))
                                .toList()))
            .toList();
    // A command that is cut short would approve something else.
    String command = summary.approveCommand();
    String approve = command.length() > 8 * LONGEST_LINE ? "" : Words.printable(command).indent(4);
    return Templates.markdown(
        "summary.md.peb",
        new View(summary, problems, items, notable.size() - items.size(), approve));
  }

  private static String line(String text) {
    return Words.shortened(text, LONGEST_LINE);
  }
}
