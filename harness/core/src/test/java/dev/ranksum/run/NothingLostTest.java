package dev.ranksum.run;

import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.files.Trees;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A user's files outlast every command that deletes or replaces. */
class NothingLostTest {
  private Sandbox project;
  private Path shared;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    project = new Sandbox(folder.resolve("project"));
    shared = Files.createDirectories(folder.resolve("shared"));
    project.write("ranksum.yaml", "defaults: {repetitions: 1}");
    project.printing("s", "exact", "x = 1");
  }

  private void link(String name) throws IOException {
    Path link = project.root.resolve(name);
    Files.createDirectories(link.getParent());
    Trees.delete(link);
    Files.createSymbolicLink(link, shared);
  }

  @ParameterizedTest
  @ValueSource(strings = {"reports/latest", "out"})
  void aFileThatAUserChangedInAReportIsSetAsideOrLeft(String folder) throws IOException {
    project.printing("t", "exact", "x = 1");
    project.ranksum("run", "--output", folder).expect(OK);
    project.write(folder + "/index.html", "mine");
    project.write(folder + "/logs/t.log", "annotated");
    project.ranksum("run", "--filter", "s", "--output", folder).expect(OK);
    assertThat(project.read(folder + "/index.html.kept-1")).isEqualTo("mine");
    assertThat(project.read(folder + "/logs/t.log")).isEqualTo("annotated");
    assertThat(project.root.resolve(folder + "/cases/t.html")).doesNotExist();
    assertThat(project.root.resolve(folder + "/summary.md.kept-1")).doesNotExist();
  }

  @Test
  void aLinkInAReportIsNotFollowed() throws IOException {
    project.ranksum("run").expect(OK);
    Files.copy(project.root.resolve("reports/latest/logs/s.log"), shared.resolve("s.log"));
    link("reports/latest/logs");
    project.printing("t", "exact", "x = 2");
    project.ranksum("run", "--filter", "t").expect(OK);
    assertThat(Trees.children(shared)).containsExactly(shared.resolve("s.log"));
    link("out/logs");
    project.ranksum("run", "--output", "out").expect(BAD_INPUT, "would be replaced");
  }

  @Test
  void aListWithoutChecksumsStillServesButReachesNothingOutside() throws IOException {
    project.write("out/.ranksum-files", "index.html\nlogs/old.log\n../notes.txt\n");
    project.write("out/index.html", "old");
    project.write("out/logs/old.log", "old");
    project.write("notes.txt", "mine");
    project.ranksum("run", "--output", "out").expect(OK);
    assertThat(project.root.resolve("out/logs/old.log")).doesNotExist();
    assertThat(project.root.resolve("out/index.html.kept-1")).doesNotExist();
    assertThat(project.read("notes.txt")).isEqualTo("mine");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aBisectionReplacesOnlyItsOwnFiles(boolean hasList) throws Exception {
    project.git("init", "-b", "main");
    project.commit();
    project.write("scenarios/s/out.txt", "x = 2");
    project.commit();
    String[] bisect = {"bisect", "s", "--good", "HEAD~1", "--output", shared.toString()};
    int status = project.ranksum(bisect).exitCode();
    int own = Trees.files(shared, path -> false).size();
    if (!hasList) {
      Files.delete(shared.resolve(".ranksum-bisect-files"));
    }
    String[] mine = {"plot.js", "logs/job.log", "step-1/notes.txt", "step-2/index.html"};
    for (String name : mine) {
      Files.createDirectories(shared.resolve(name).getParent());
      Files.writeString(shared.resolve(name), "mine");
    }
    project.ranksum(bisect).expectStatus(status, "first bad commit");
    assertThat(mine).allSatisfy(name -> assertThat(shared.resolve(name)).hasContent("mine"));
    assertThat(Trees.files(shared, path -> false)).hasSize(own + mine.length);
  }

  @Test
  void onlyRunsAndRecordsArePrunedAsOld() throws IOException {
    project.ranksum("run", "--history", "past").expect(OK);
    String id = project.results().get("id").asText();
    String record = project.read("past/" + id + ".json");
    for (int i = 0; i < 1000; i++) {
      String older = "20010101-000000-%03d-aaaaaa".formatted(i);
      project.write("past/" + older + ".json", record.replace(id, older));
      project.write("reports/runs/" + older.replaceFirst("-\\d\\d(\\d)-", "-00$1-") + "/.lock", "");
    }
    String oldest = "20000101-000000-000-aaaaaa";
    String results = project.read("reports/latest/results.json").replace(id, oldest);
    Path archived = project.write("past/" + oldest + ".json", results);
    Path copied = project.write("reports/runs/" + oldest + "/results.json", results);
    project.ranksum("run", "--history", "past").expect(OK);
    assertThat(archived).exists();
    assertThat(copied).exists();
    assertThat(project.root.resolve("past/20010101-000000-000-aaaaaa.json")).doesNotExist();
    assertThat(project.root.resolve("reports/runs/20010101-000000-000-aaaaaa")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"baselines", "baselines/references"})
  void referencesBehindALinkAreOnlyNamed(String link) throws IOException {
    link(link);
    project.scenario("s", "command: cp out.txt u.txt\ncollect: {format: field, files: u.txt}");
    project.write("scenarios/s/out.txt", "1.5 2.5\n");
    project.runAndApprove();
    Path first = Trees.children(project.root.resolve("baselines/references")).get(1);
    project.write("scenarios/s/out.txt", "1.5 3.5\n");
    project.ranksum("run").expect(REGRESSED);
    project.ranksum("approve", "--prune", "--reason", "meant").expect(OK, "other branches may");
    assertThat(first).hasContent("1.5 2.5");
  }

  @Test
  void baselinesBehindALinkOutlastARenameAndAPruning() throws IOException {
    link("baselines");
    project.runAndApprove();
    project.printing("t", "exact", "x = 1");
    project.write(
        "scenarios/t/t.scenario.yaml", project.read("scenarios/t/t.scenario.yaml") + "was: s\n");
    Trees.delete(project.root.resolve("scenarios/s"));
    project.ranksum("run").expect(OK);
    project.ranksum("approve").expect(OK, "copied from");
    project.ranksum("run").expect(OK);
    project.printing("t", "exact", "x = 1");
    project.ranksum("run").expect(FAILED, "no case belongs");
    project.ranksum("approve", "--prune").expect(OK, "a link leads to it");
    assertThat(shared.resolve("portable/s.json")).exists();
  }

  @Test
  void aFileAmongTheBaselinesIsNotDeletedForItsName() throws IOException {
    project.runAndApprove();
    Path[] mine = {
      project.write("baselines/portable/notes.json", "{}"),
      project.write("baselines/portable/draft.unfinished", "mine"),
      project.write("baselines/references/" + "a".repeat(64), "mine")
    };
    project.ranksum("run").expect(FAILED, "no case belongs");
    project.ranksum("approve", "--prune").expect(OK, "it is no baseline");
    assertThat(mine).allMatch(Files::exists);
  }
}
