package dev.ranksum.report;

import static dev.ranksum.model.ExitCode.FAILED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

class ReportsTest {
  static final String MARKUP = "operator<<|<script>alert(1)</script> *a* [b](c) &amp; ]]>";

  private Sandbox project;

  /** A run with one case of each verdict, whose names and output are hostile to every format. */
  static void runEveryVerdict(Sandbox project) throws IOException {
    project.scenario(
        "counted",
        "command: cat out.txt\ncollect: [{format: regex, pattern: '(?<region>.*) = (?<value>.*)', kind: exact}]");
    project.write("scenarios/counted/out.txt", MARKUP + "\u0007 = 1");
    project.printing("steady", "exact", "x = 1");
    project.runAndApprove();
    project.write("scenarios/counted/out.txt", MARKUP + "\u0007 = 2");
    project.scenario("crashed", "command: printf '\\033[31mred\\033[0m \\000 \\377 <b>'; exit 1");
    project.scenario("needy", "requires: no-such-tool\ncommand: x");
    project.ranksum("run").expect(FAILED);
  }

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    project = new Sandbox(folder);
    runEveryVerdict(project);
  }

  @Test
  void junitXmlIsWellFormedAndHasATestForEachCase() throws Exception {
    Element suite =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(project.root.resolve("reports/latest/junit.xml").toFile())
            .getDocumentElement();
    assertThat(Stream.of("tests", "failures", "errors", "skipped").map(suite::getAttribute))
        .containsExactly("4", "1", "1", "1");
    assertThat(suite.getElementsByTagName("failure").item(0).getTextContent())
        .contains(MARKUP + "\\x07");
    assertThat(suite.getElementsByTagName("system-out").item(1).getTextContent())
        .contains("red \\x00");
    assertThat(suite.getElementsByTagName("properties").getLength()).isZero();
  }

  @Test
  void namesStayTextInHtmlAndMarkdown() throws IOException {
    assertThat(
            project.read("reports/latest/index.html")
                + project.read("reports/latest/cases/counted.html"))
        .contains("operator&lt;&lt;|&lt;script&gt;")
        .doesNotContain("<script>alert", "\u0007");
    assertThat(project.read("reports/latest/summary.md"))
        .contains(
            "operator&lt;&lt;\\|&lt;script\\>",
            "\\*a\\* \\[b\\](c) \\&amp;",
            "    ranksum approve --from results.json")
        .doesNotContain("<script");
  }
}
