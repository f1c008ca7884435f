package dev.ranksum.run;

import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.files.Trees;
import dev.ranksum.testing.Copies;
import dev.ranksum.testing.Npy;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Fields from a launch to their references, and back. */
class FieldsTest {
  private static final String COPIES =
      "command: cp in.npy u.npy\nrepetitions: 1\ncollect: {format: field, files: u.npy}\n";

  @TempDir Path folder;
  private Sandbox project;

  @BeforeEach
  void setUp() throws IOException {
    project = new Sandbox(folder.resolve("project"));
    project.scenario("s", COPIES);
    write(1.52);
  }

  /** All cells are 2, but for one. */
  private void write(double cell) throws IOException {
    double[] values = new double[5000];
    Arrays.fill(values, 2);
    values[17 * 100 + 40] = cell;
    Npy.write(project.root.resolve("scenarios/s/in.npy"), values, 50, 100);
  }

  private List<Path> references() throws IOException {
    return Trees.children(project.root.resolve("baselines/references")).stream()
        .filter(file -> !file.endsWith(".gitattributes"))
        .toList();
  }

  @Test
  void oneWrongCellIsRedAndTheSuggestedTolerancePassesIt() throws IOException {
    project.runAndApprove();
    assertThat(project.read("baselines/portable/s.json"))
        .hasSizeLessThan(1500)
        .contains(references().get(0).getFileName().toString(), "\"min\": 1.52");
    project.ranksum("run").expect(OK, "1 passed");
    assertThat(Trees.children(project.root.resolve("reports/latest/fields"))).isEmpty();

    write(1.57);
    project
        .ranksum("run")
        .expect(
            REGRESSED,
            "u: 1 of 5,000 cells differs by 3.3 % at (17, 40): 1.52 -> 1.57",
            "max 2.5 %",
            "{band: 3.3%}",
            "more than rounding");
    assertThat(project.metric("s", "u", "field").get("kind").asText()).isEqualTo("result");
    assertThat(Trees.children(project.root.resolve("reports/latest/fields")))
        .singleElement()
        .satisfies(
            kept ->
                assertThat(kept)
                    .hasSameBinaryContentAs(project.root.resolve("scenarios/s/in.npy")));
    String page = project.read("reports/latest/cases/s.html");
    assertThat(page).contains("The ring is around (17, 40)", "download=\"u.npy\"");
    project.ranksum("report").expect(OK);
    assertThat(project.read("reports/latest/cases/s.html")).isEqualTo(page);
    assertThat(Trees.children(project.root.resolve("reports/latest/fields"))).hasSize(1);

    project.scenario("s", COPIES + "tolerances: {region: u, band: 3.2%}");
    project.ranksum("run").expect(REGRESSED);
    project.scenario("s", COPIES + "tolerances: {region: u, band: 3.3%}");
    project.ranksum("run").expect(OK);
    project.ranksum("approve").expect(OK, "Nothing to approve");
  }

  @Test
  void aDownloadedReportIsApprovedAndPruningRemovesTheOldReference() throws IOException {
    project.runAndApprove();
    Path old = references().get(0);
    write(7);
    project.ranksum("run").expect(REGRESSED);
    Path download = folder.resolve("download");
    Copies.copy(project.root.resolve("reports/latest"), download);
    Trees.delete(project.root.resolve("reports"));
    Path kept = Trees.children(download.resolve("fields")).get(0);
    byte[] bytes = Files.readAllBytes(kept);
    String baseline = project.read("baselines/portable/s.json");

    Files.delete(kept);
    project
        .ranksum("approve", "--from", download.toString())
        .expect(BAD_INPUT, "u.npy is not beside the results");
    Files.write(kept, Arrays.copyOf(bytes, 100));
    project
        .ranksum("approve", "--from", download.toString())
        .expect(BAD_INPUT, "is not the u.npy that the run wrote");
    Files.write(kept, bytes);
    project
        .ranksum("approve", "--from", download.toString(), "--prune", "--dry-run")
        .expect(OK, "stored u.npy", old.getFileName().toString());
    assertThat(project.read("baselines/portable/s.json")).isEqualTo(baseline);
    assertThat(references()).containsExactly(old);

    assertThat(
            project
                .ranksum("approve", "--from", download.resolve("results.json").toString())
                .expect(OK, "1 changed answer", "No baseline uses 1 reference")
                .output())
        .containsOnlyOnce("norms");
    project.ranksum("run").expect(OK, "1 passed");
    project.ranksum("approve", "--prune").expect(OK, "unused reference");
    assertThat(references()).hasSize(1).doesNotContain(old);
    project.ranksum("run").expect(OK, "1 passed");
  }

  @Test
  void aReferenceThatIsLostOrDamagedOrAPointerFailsAndCanBeReplaced() throws IOException {
    project.runAndApprove();
    Path reference = references().get(0);
    byte[] bytes = Files.readAllBytes(reference);
    Files.writeString(
        reference,
        "version https://git-lfs.github.com/spec/v1\noid sha256:"
            + reference.getFileName()
            + "\nsize 40128\n");
    assertThat(
            project
                .ranksum("run")
                .expect(FAILED, "is a pointer of Git LFS. Run: git lfs pull")
                .output())
        .doesNotContain("approve");
    assertThat(project.ranksum("approve", "--prune").expect(FAILED, "git lfs pull").output())
        .doesNotContain("--prune");
    Files.delete(reference);
    project
        .ranksum("run")
        .expect(
            FAILED,
            "the reference of u.npy, baselines/references/"
                + reference.getFileName()
                + ", is missing");
    project.ranksum("approve").expect(FAILED);
    assertThat(
            project
                .ranksum("approve", "--prune")
                .expect(OK, "replaced the lost reference", "stored u.npy")
                .output())
        .doesNotContain("missing");
    assertThat(reference).hasBinaryContent(bytes);

    write(3);
    Files.write(reference, Files.readAllBytes(project.root.resolve("scenarios/s/in.npy")));
    project
        .ranksum("run")
        .expect(FAILED, "is not the file that was approved", "This approves a changed answer");
    project.ranksum("approve", "--prune").expect(OK, "with 1 changed answer");
  }

  @Test
  void largeReferencesNeedAFolderOrLfsAndAFolderIsNeverPruned() throws Exception {
    Npy.write(project.root.resolve("scenarios/s/in.npy"), new double[2_600_000], 2_600_000);
    project.ranksum("run").expect(OK);
    project.ranksum("approve").expect(BAD_INPUT, "20.8 MB", "references: ", "git lfs track");
    assertThat(project.baselines()).isEmpty();
    project.git("init");
    project.write(".gitattributes", "baselines/references/[0-9a-f]* filter=lfs\n");
    project.ranksum("approve", "--dry-run").expect(OK, "in baselines/references");

    project.write("ranksum.yaml", "references: ../store");
    project.ranksum("approve").expect(OK);
    project.ranksum("run").expect(OK, "1 passed");
    write(1);
    project.ranksum("run").expect(REGRESSED, "its shape was (2600000) and is now (50, 100)");
    project.ranksum("approve", "--prune").expect(OK, "other branches may");
    assertThat(Trees.children(folder.resolve("store"))).hasSize(2);
  }

  @Test
  void againstNeedsNoReferenceAndKeepsBothFiles() throws Exception {
    project.write(".gitignore", "reports\n");
    project.git("init");
    project.commit();
    project.ranksum("run", "--against=HEAD", "--fail-on=new").expect(OK, "1 passed");
    project.ranksum("approve").expect(OK);
    assertThat(references()).isEmpty();
    write(1.57);
    project.ranksum("run", "--against=HEAD").expect(REGRESSED, "1.52 -> 1.57");
    assertThat(Trees.children(project.root.resolve("reports/latest/fields"))).hasSize(2);
    project.ranksum("approve").expect(OK);
    project.ranksum("run", "--against=HEAD").expect(OK);

    project.commit();
    Files.delete(references().get(0));
    project.ranksum("run", "--against=HEAD").expect(OK, "held to the base alone");
    write(1.6);
    project.ranksum("run", "--against=HEAD").expect(REGRESSED, "1.57 -> 1.6");
  }

  @Test
  void aVariableThatWasNeverApprovedIsHeldToTheOtherRevision() throws Exception {
    project.scenario("s", "command: cat t\nrepetitions: 1\ncollect: {format: field}");
    project.write("scenarios/s/t", "u\n1\n");
    project.runAndApprove();
    project.write("scenarios/s/t", "u v\n1 2\n");
    project.write(".gitignore", "reports\n");
    project.git("init");
    project.commit();
    project.write("scenarios/s/t", "u v\n1 3\n");
    project.ranksum("run", "--against=HEAD").expect(REGRESSED, "v: ", "2 -> 3");
    project.write("scenarios/s/t", "u\n1\n");
    project.ranksum("run", "--against=HEAD").expect(FAILED, "v is on the other side");
    project.ranksum("approve", "--prune").expect(OK);
    project.ranksum("run", "--against=HEAD").expect(OK);
  }

  @Test
  void aHugeMarkerThatHeldStillDoesNotMakeABugLookLikeRounding() throws IOException {
    Path file = project.root.resolve("scenarios/s/in.npy");
    Npy.write(file, new double[] {1e30, 2, 1e-20}, 3);
    project.runAndApprove();
    Npy.write(file, new double[] {1e30, 3, 1e-20}, 3);
    project.ranksum("run").expect(REGRESSED, "more than rounding");
    Npy.write(file, new double[] {1e30, Math.nextUp(2.0), 1e-16}, 3);
    project.ranksum("run").expect(REGRESSED, "the size of rounding");
  }

  @Test
  void aSetOfFilesIsOneMetricAndNoneOfThemMayVanish() throws IOException {
    project.scenario(
        "s",
        "command: for i in 8 9 10; do cp in.npy u_$i.npy; done\nrepetitions: 1\ncollect: {format: field, files: 'u_*.npy'}");
    project.runAndApprove();
    assertThat(references()).hasSize(1);
    Files.copy(
        project.root.resolve("scenarios/s/in.npy"), project.root.resolve("scenarios/s/old.npy"));
    write(Double.NaN);
    project.replace("scenarios/s/s.scenario.yaml", "done", "done; cp old.npy u_8.npy");
    project
        .ranksum("run")
        .expect(
            REGRESSED,
            "u: 2 of 15,000 cells differ",
            "(17, 40) in u_9.npy: 1.52 -> NaN; first in u_9.npy; no tolerance passes that");
    write(1.52);
    project.replace("scenarios/s/s.scenario.yaml", "8 9 10", "8 9");
    project.ranksum("run").expect(REGRESSED, "u: it is no longer in u_10.npy");
    project.replace("scenarios/s/s.scenario.yaml", "'u_*.npy'", "['u_*.npy', v.npy]");
    project.ranksum("run").expect(FAILED, "no file that matches v.npy");
  }

  @Test
  void aFieldThatDiffersInAnyRepetitionIsRedAndPointsToARace() throws IOException {
    project.runAndApprove();
    Files.copy(
        project.root.resolve("scenarios/s/in.npy"), project.root.resolve("scenarios/s/old.npy"));
    write(1.53);
    Path mark = folder.resolve("mark");
    project.scenario(
        "s",
        COPIES
            .replace("repetitions: 1", "repetitions: 3")
            .replace(
                "cp in.npy u.npy",
                "echo >>"
                    + mark
                    + "; if [ $(wc -l <"
                    + mark
                    + ") = 3 ]; then cp in.npy u.npy; else cp old.npy u.npy; fi"));
    project
        .ranksum("run")
        .expect(REGRESSED, "1.52 -> 1.53", "points to a race or an unordered sum");
    assertThat(Trees.children(project.root.resolve("reports/latest/fields")))
        .anySatisfy(
            kept ->
                assertThat(kept)
                    .hasSameBinaryContentAs(project.root.resolve("scenarios/s/in.npy")));
  }

  @Test
  void variablesThatHeldStillKeepTheirReference() throws IOException {
    project.scenario("s", "command: cat t.txt\nrepetitions: 1\ncollect: {format: field}");
    project.write("scenarios/s/t.txt", "# time mass energy\n0 1 5\n1 1 6\n");
    project.runAndApprove();
    project.replace("scenarios/s/t.txt", "6", "7");
    project.ranksum("run").expect(REGRESSED, "energy: 1 of 2 cells differs by 17 % at (row=1)");
    project.ranksum("approve", "--prune").expect(OK);
    assertThat(references()).hasSize(2);
    project.write("scenarios/s/t.txt", "# time energy\n0 5\n1 7\n");
    project.ranksum("run").expect(FAILED, "mass is in the baseline, but was not measured");
  }

  @Test
  void filesOfRanksAreJoinedAndHeldEqualAcrossAnAxis() throws IOException {
    project.scenario(
        "s",
        """
        matrix: {parts: [1, 2, 3]}
        command: seq 6 | sed 's/$/ 0/' | split -d -l $((6 / {{ parts }})) - u_
        repetitions: 1
        collect: {format: field, files: 'u_*', join: row, same_across: parts}
        """);
    project.ranksum("run").expect(OK, "2 metrics gated");
    project.replace("scenarios/s/s.scenario.yaml", "- u_", "- u_; sed -i s/5/9/ u_02 || true");
    project
        .ranksum("run")
        .expect(
            REGRESSED,
            "s[parts=3]: u: it depends on parts, and is not as in s[parts=1]; 1 of 12 cells differs by 80 % at (row=4, column=0)");
    project.ranksum("approve").expect(FAILED, "No baseline mends that");
  }

  @Test
  void aCopyThatGoesWrongInOneOfTheJoinedFilesIsRed() throws IOException {
    project.scenario(
        "s",
        "command: cp in/* .\nrepetitions: 1\ncollect: {format: field, files: '?_?.npy', join: 1}");
    Path in = Files.createDirectories(project.root.resolve("scenarios/s/in"));
    for (int rank = 0; rank < 2; rank++) {
      Npy.write(in.resolve("u_" + rank + ".npy"), new double[] {1, 2}, 2, 1);
      Npy.write(in.resolve("z_" + rank + ".npy"), new double[] {0, 1}, 2);
    }
    project.runAndApprove();
    Npy.write(in.resolve("z_1.npy"), new double[] {0, 7}, 2);
    project.ranksum("run").expect(FAILED, "z is in the baseline, but was not measured");
  }

  @Test
  void aCaseThatDiffersFromItsReferenceAndFromAnotherTellsTheSecond() throws IOException {
    project.scenario(
        "s",
        "matrix: {file: [a, b]}\ncommand: cat {{ file }}\nrepetitions: 1\ncollect: {format: field, same_across: file}");
    project.write("scenarios/s/a", "u\n1\n2\n");
    project.write("scenarios/s/b", "u\n1\n2\n");
    project.runAndApprove();
    project.write("scenarios/s/a", "u\n1\n4\n");
    project.write("scenarios/s/b", "u\n1\n5\n");
    project
        .ranksum("run")
        .expect(REGRESSED, "not as in s[file=a]; 1 of 2 cells differs by 25 % at (row=1): 4 -> 5");
  }

  @Test
  void aCellThatWasNearZeroIsToldByAmountAndNoCurveOverRanksIsDrawn() throws IOException {
    project.scenario("s", "ranks: [1, 2]\n" + COPIES);
    write(1e-26);
    project.runAndApprove();
    write(8e-14);
    project.ranksum("run").expect(REGRESSED, "differs by 8e-14 at (17, 40)");
    assertThat(project.read("reports/latest/cases/s.ranks=2.html"))
        .contains("total time over ranks")
        .doesNotContain("field over ranks");
  }

  @Test
  void aVariableThatOnlyOneOfTwoEqualCasesHasIsRed() throws IOException {
    for (String order : List.of("[a, b]", "[b, a]")) {
      project.scenario(
          "s",
          "matrix: {file: "
              + order
              + "}\ncommand: cat {{ file }}\nrepetitions: 1\ncollect: {format: field, same_across: file}");
      project.write("scenarios/s/a", "u v\n1 2\n");
      project.write("scenarios/s/b", "u\n1\n");
      project.ranksum("run").expect(REGRESSED, "v: ", "though the two should agree");
    }
  }
}
