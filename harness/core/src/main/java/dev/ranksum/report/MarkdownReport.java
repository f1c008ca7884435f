package dev.ranksum.report;

import static java.util.stream.Collectors.toSet;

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
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** {@code summary.md}, for a comment on a pull request. */
final class MarkdownReport implements Report {

  /** GitHub refuses a comment of more than 65,536 characters. */
  private static final int LONGEST = 60_000;

  private static final int MOST_CASES = 64;
  private static final int MOST_FINDINGS = 5;
  private static final int LONGEST_LINE = 500;

  record Item(String id, Verdict verdict, List<String> lines, int more) {}

  /**
   * Cases or messages of one kind.
   *
   * @param more the count of those that are left out, with its noun; empty for none
   */
  record Part(List<Item> items, List<String> quotes, String more) {}

  /**
   * What the template shows.
   *
   * @param approve every line is indented, which makes it a code block whatever it holds
   * @param answers the changed answers that the command would approve
   */
  record View(Summary summary, List<Part> parts, String approve, String answers) {}

  @Override
  public List<String> entries() {
    return List.of(Reports.SUMMARY);
  }

  @Override
  public void write(RunResult run, History history, Path folder) throws IOException {
    int most =
        Math.max(MOST_CASES, (int) run.cases().stream().filter(CaseResult::answerChanged).count());
    String text = render(run, most);
    while (text.length() > LONGEST && most > 1) {
      most /= 2;
      text = render(run, most);
    }
    Files.writeString(folder.resolve(Reports.SUMMARY), text);
  }

  private static String render(RunResult run, int most) throws IOException {
    Summary summary = new Summary(run);
    Set<String> objected = run.objections().stream().map(Problem::subject).collect(toSet());
    List<CaseResult> notable =
        run.worstFirst().stream()
            .filter(result -> result.verdict() != Verdict.PASSED || objected.contains(result.id()))
            .toList();
    int changed = (int) notable.stream().filter(CaseResult::answerChanged).count();
    // No cost takes the room of a changed answer.
    Function<CaseResult, Excerpt> excerpt =
        changed > most ? Excerpt::answersOf : result -> Excerpt.of(result, MOST_FINDINGS);
    List<Part> parts =
        List.of(
            cases(notable.subList(0, changed), most, excerpt, "more changed case"),
            quotes(
                run.problemsOfNoCase().stream().map(Problem::message).toList(),
                most,
                "more problem"),
            quotes(run.warnings(), most, "more warning"),
            cases(
                notable.subList(changed, notable.size()),
                Math.max(0, most - changed),
                excerpt,
                "more case"));
    Optional<Proposal> proposal = summary.proposal();
    // A command that is cut short would approve something else.
    String approve =
        proposal
            .map(Proposal::command)
            .filter(command -> command.length() <= 8 * LONGEST_LINE)
            .map(command -> Words.printable(command).indent(4))
            .orElse("");
    return Templates.markdown(
        "summary.md.peb",
        new View(summary, parts, approve, proposal.map(Proposal::namedAnswers).orElse("")));
  }

  private static Part cases(
      List<CaseResult> all, int most, Function<CaseResult, Excerpt> excerpt, String noun) {
    return new Part(
        all.stream().limit(most).map(result -> item(result, excerpt.apply(result))).toList(),
        List.of(),
        more(all.size() - most, noun));
  }

  private static Item item(CaseResult result, Excerpt findings) {
    return new Item(
        line(result.id()),
        result.verdict(),
        findings.shown().stream().map(finding -> line(finding.text())).toList(),
        findings.more());
  }

  private static Part quotes(List<String> all, int most, String noun) {
    return new Part(
        List.of(),
        all.stream().limit(most).map(MarkdownReport::line).toList(),
        more(all.size() - most, noun));
  }

  private static String more(int count, String noun) {
    return count > 0 ? Words.count(count, noun) : "";
  }

  private static String line(String text) {
    return Words.shortened(text, LONGEST_LINE);
  }
}
