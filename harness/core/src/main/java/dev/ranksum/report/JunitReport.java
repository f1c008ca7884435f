package dev.ranksum.report;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.explain.review.GateStory;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * {@code junit.xml}, in Surefire's dialect: a test for each case, and one for each problem that is
 * no case's.
 */
final class JunitReport {
  private static final String FAILURE = "failure";
  private static final String ERROR = "error";
  private static final String SKIPPED = "skipped";

  /**
   * One test.
   *
   * @param outcome the element that says how it ended; empty if it passed
   * @param flakes how each launch failed that succeeded when it was tried again
   */
  private record Entry(
      String group,
      String name,
      double seconds,
      String outcome,
      String type,
      String message,
      String detail,
      String output,
      List<String> flakes) {}

  private JunitReport() {}

  static void write(RunResult run, Path file) throws IOException {
    Set<String> failedByOption = run.objections().stream().map(Problem::subject).collect(toSet());
    List<Entry> entries =
        Stream.concat(
                run.cases().stream()
                    .map(result -> entry(result, failedByOption.contains(result.id()), run)),
                run.problemsOfNoCase().stream()
                    .map(
                        problem ->
                            new Entry(
                                "ranksum",
                                problem.subject(),
                                0,
                                ERROR,
                                "problem",
                                problem.message(),
                                problem.message(),
                                "",
                                List.of())))
            .toList();
    try (Writer out = Files.newBufferedWriter(file)) {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeCharacters("\n");
      xml.writeStartElement("testsuite");
      xml.writeAttribute("name", "ranksum");
      xml.writeAttribute("time", seconds(run.seconds()));
      xml.writeAttribute("tests", Integer.toString(entries.size()));
      xml.writeAttribute("failures", count(entries, FAILURE));
      xml.writeAttribute("errors", count(entries, ERROR));
      xml.writeAttribute("skipped", count(entries, SKIPPED));
      for (Entry entry : entries) {
        write(entry, xml);
      }
      xml.writeCharacters("\n");
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IOException(e);
    }
  }

  /** An inconclusive case is not shown as passed: it is skipped, with the reason. */
  private static Entry entry(CaseResult result, boolean failedByOption, RunResult run) {
    String outcome =
        switch (result.verdict()) {
          case FAILED, MISSING -> ERROR;
          case REGRESSED, CHANGED -> FAILURE;
          case SKIPPED, INCONCLUSIVE -> failedByOption ? FAILURE : SKIPPED;
          case PASSED, IMPROVED, NEW -> failedByOption ? FAILURE : "";
        };
    String message = result.verdict() + ": " + result.message();
    String detail =
        result.findings().isEmpty()
            ? result.message()
            : result.findings().stream()
                .map(finding -> finding.verdict() + ": " + finding.text())
                .collect(joining("\n"));
    String again =
        outcome.equals(ERROR) || outcome.equals(FAILURE) ? RunAgain.commandFor(run, result) : "";
    return new Entry(
        CaseId.scenarioOf(result.id()),
        result.id(),
        result.execution().seconds(),
        outcome,
        result.verdict().toString(),
        message,
        detail
            + GateStory.since(run.review(), result).map(since -> "\n" + since).orElse("")
            + (again.isEmpty() ? "" : "\nRun again: " + again),
        message + "\n" + result.execution().output(),
        result.isFlaky() ? result.execution().retried() : List.of());
  }

  private static void write(Entry entry, XMLStreamWriter xml) throws XMLStreamException {
    xml.writeCharacters("\n  ");
    xml.writeStartElement("testcase");
    xml.writeAttribute("name", Words.printable(entry.name()));
    xml.writeAttribute("classname", Words.printable(entry.group()));
    xml.writeAttribute("time", seconds(entry.seconds()));
    // Surefire's schema has them in this order.
    writeOutcome(entry, Set.of(FAILURE), xml);
    for (String flake : entry.flakes()) {
      xml.writeStartElement("flakyFailure");
      xml.writeAttribute("message", Words.printable(flake));
      xml.writeAttribute("type", "flaky");
      xml.writeStartElement("stackTrace");
      xml.writeCharacters(Words.printable(flake));
      xml.writeEndElement();
      xml.writeEndElement();
    }
    writeOutcome(entry, Set.of(SKIPPED, ERROR), xml);
    if (!entry.output().isEmpty()) {
      xml.writeStartElement("system-out");
      xml.writeCharacters(Words.printable(entry.output()));
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  private static void writeOutcome(Entry entry, Set<String> ifAmong, XMLStreamWriter xml)
      throws XMLStreamException {
    if (ifAmong.contains(entry.outcome())) {
      xml.writeStartElement(entry.outcome());
      xml.writeAttribute("message", Words.printable(entry.message()));
      if (!entry.outcome().equals(SKIPPED)) {
        xml.writeAttribute("type", entry.type());
      }
      xml.writeCharacters(Words.printable(entry.detail()));
      xml.writeEndElement();
    }
  }

  private static String count(List<Entry> entries, String outcome) {
    return Long.toString(entries.stream().filter(entry -> entry.outcome().equals(outcome)).count());
  }

  private static String seconds(double seconds) {
    return BigDecimal.valueOf(Math.round(1000 * seconds), 3).toPlainString();
  }
}
