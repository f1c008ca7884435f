package dev.ranksum.run;

import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A tolerance loosens a result or a field only if it names it. */
class NamedToleranceTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {band: 20%}                                         | changed | true
      {absolute: 1}                                       | changed | true
      {gate: false}                                       | changed | true
      {region: "*", measure: "?*", case: s, band: 20%}    | changed | true
      {band: 1%}                                          | changed | false
      {kind: result, band: 20%}                           | passed  | false
      {kind: result, gate: false}                         | passed  | false
      {region: "ma*", absolute: 1}                        | passed  | false
      {band: 50%}, {kind: result, band: 1%}               | changed | true
      {band: 1%}, {kind: result, band: 50%}               | changed | false
      {gate: true}, {kind: result, gate: false}           | changed | false
      """)
  void onlyARuleThatNamesAnAnswerLoosensIt(String rules, String verdict, boolean saysHow)
      throws IOException {
    Sandbox project = new Sandbox(folder);
    project.write("scenarios/s/u.txt", "mass\n4.0000\n");
    project.scenario(
        "s",
        """
        command: cp u.txt out.txt; cat u.txt
        repetitions: 1
        collect:
          - {format: regex, pattern: '^(?<value>[\\d.]+)', measure: energy, kind: result}
          - {format: field, files: out.txt}
        """
            + "tolerances: ["
            + rules
            + "]");
    project.runAndApprove();
    project.write("scenarios/s/u.txt", "mass\n4.4000\n");

    String output =
        project.ranksum("run").expect(verdict.equals("passed") ? OK : REGRESSED).output();

    assertThat(project.verdict("s")).isEqualTo(verdict);
    for (String name : List.of("measure: \"energy\"", "region: \"mass\"")) {
      assertThat(output.replaceAll("\\s+", " ").contains("add a rule with " + name))
          .as(output)
          .isEqualTo(saysHow);
    }
  }

  @Test
  void aNormMustNameItsFieldToo() throws IOException {
    Sandbox project = new Sandbox(folder);
    project.write("scenarios/s/u.txt", "mass\n1000.5\n0.25\n");
    project.scenario(
        "s",
        """
        command: cp u.txt out.txt
        repetitions: 1
        collect: {format: field, files: out.txt}
        tolerances: [{norm: max}, {region: mass, band: 1%}]
        """);
    project.runAndApprove();
    project.write("scenarios/s/u.txt", "mass\n1000.5\n0.75\n");
    project.ranksum("run").expect(REGRESSED, "does not name this result");

    project.replace("scenarios/s/s.scenario.yaml", "{norm", "{measure: field, norm");
    project.ranksum("run").expect(OK);
  }
}
