package dev.ranksum.report;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.explain.review.Cause;
import dev.ranksum.explain.review.GateStory;
import dev.ranksum.explain.review.ReachStory;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.report.part.Few;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code summary.md}, for a comment on a pull request. */
final class MarkdownReport {

  /** GitHub refuses a comment of more than 65,536 characters. */
  private static final int LONGEST = 60_000;

  private static final int MOST_CASES = 64;
  private static final int MOST_FINDINGS = 5;
  private static final int LONGEST_LINE = 500;

  private static final int MOST_MISSED = 15;
  private static final int MOST_GATE_CHANGES = 8;

  /**
   * A cause: a case, or several that are red in the same way.
   *
   * @param approve the command for it alone, as a code block; empty for none
   */
  record Item(String title, Verdict verdict, List<String> lines, String approve) {}

  /**
   * Cases or messages of one kind.
   *
   * @param more the count of those that are left out, with its noun; empty for none
   */
  record Part(List<Item> items, List<String> quotes, String more) {}

  /** What the cases ran of the change. */
  record Ran(String headline, Few<ReachStory.Item> items, List<String> notes) {
    static Ran of(ReachStory story, int most) {
      return new Ran(
          story.headline(),
          Few.of(story.items(), Math.min(most, MOST_MISSED)),
          story.notes().stream().map(MarkdownReport::line).toList());
    }
  }

  /**
   * What the template shows.
   *
   * @param approve every line is indented, which makes it a code block whatever it holds
   * @param answers the changed answers that the command would approve
   * @param again the command that runs again what was red, as a code block
   */
  record View(
      Summary summary,
      Part changedAnswers,
      String gatesHeading,
      List<GateStory.Section> gates,
      List<Part> parts,
      @Nullable Ran ran,
      String approve,
      String answers,
      String again) {}

  private MarkdownReport() {}

  static void write(RunResult run, Path file) throws IOException {
    List<Cause> causes = Cause.of(run);
    int most =
        Math.max(MOST_CASES, (int) run.cases().stream().filter(CaseResult::answerChanged).count());
    String text = render(run, causes, most);
    while (text.length() > LONGEST && most > 1) {
      most /= 2;
      text = render(run, causes, most);
    }
    Files.writeString(file, text);
  }

  private static String render(RunResult run, List<Cause> causes, int most) throws IOException {
    Summary summary = new Summary(run);
    Set<String> objected = run.objections().stream().map(Problem::subject).collect(toSet());
    List<Cause> notable =
        causes.stream()
            .filter(
                cause ->
                    cause.lead().verdict() != Verdict.PASSED
                        || cause.cases().map(CaseResult::id).anyMatch(objected::contains))
            .toList();
    int changed = (int) notable.stream().filter(cause -> cause.lead().answerChanged()).count();
    // No cost takes the room of a changed answer.
    Function<CaseResult, Excerpt> excerpt =
        changed > most ? Excerpt::answersOf : result -> Excerpt.of(result, MOST_FINDINGS);
    Function<Cause, Item> item = cause -> item(cause, excerpt.apply(cause.lead()), summary, most);
    List<Part> parts =
        List.of(
            quotes(
                run.problemsOfNoCase().stream().map(Problem::message).toList(),
                most,
                "more problem"),
            cases(
                notable.subList(changed, notable.size()),
                Math.max(0, most - changed),
                item,
                "more case"),
            quotes(
                summary.flaky().stream().map(line -> "flaky: " + line).toList(),
                most,
                "more flaky case"),
            quotes(summary.warnings(), most, "more warning"));
    List<GateStory.Section> gates =
        GateStory.sections(run.review(), Math.min(most, MOST_GATE_CHANGES)).stream()
            .map(
                section ->
                    new GateStory.Section(
                        section.group(),
                        section.lines().stream().map(MarkdownReport::line).toList(),
                        section.more()))
            .toList();
    Optional<Proposal> proposal = summary.proposal();
    return Templates.markdown(
        "summary.md.peb",
        new View(
            summary,
            cases(notable.subList(0, changed), most, item, "more changed case"),
            line(GateStory.heading(run.review())),
            gates,
            parts,
            summary.reach().map(story -> Ran.of(story, most)).orElse(null),
            block(proposal.map(Proposal::command).orElse("")),
            proposal.map(Proposal::namedAnswers).orElse(""),
            block(summary.again())));
  }

  /** A command that is cut short would do something else, so one that is too long is left out. */
  private static String block(String command) {
    return command.length() <= 8 * LONGEST_LINE ? Words.printable(command).indent(4) : "";
  }

  private static Part cases(List<Cause> all, int most, Function<Cause, Item> item, String noun) {
    return new Part(
        all.stream().limit(most).map(item).toList(),
        List.of(),
        more(all.stream().skip(most).mapToInt(Cause::size).sum(), noun));
  }

  private static Item item(Cause cause, Excerpt findings, Summary summary, int most) {
    CaseResult lead = cause.lead();
    String inLead = cause.others().isEmpty() ? "" : lead.id() + ": ";
    List<String> lines = new ArrayList<>();
    findings
        .shown()
        .forEach(finding -> lines.add((lines.isEmpty() ? inLead : "") + finding.text()));
    leftOut(findings.more(), "more finding").ifPresent(lines::add);
    GateStory.since(summary.run().review(), lead).ifPresent(lines::add);
    if (cause.hasMany()) {
      lines.add(cause.likewise());
    } else {
      for (Cause.Echo echo : cause.others()) {
        lines.add(echo.result().id() + (echo.text().isEmpty() ? "" : ": " + echo.text()));
      }
    }
    lines.replaceAll(MarkdownReport::line);
    if (cause.hasMany() && lead.answerChanged()) {
      lines.add(
          "the answer changed in: " + Words.some(cause.cases().map(CaseResult::id).toList(), most));
    }
    return new Item(
        line(cause.title()),
        lead.verdict(),
        lines,
        block(summary.proposalFor(cause).map(Proposal::command).orElse("")));
  }

  private static Optional<String> leftOut(int count, String noun) {
    return count > 0
        ? Optional.of("and " + Words.count(count, noun) + ", in the HTML report")
        : Optional.empty();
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
