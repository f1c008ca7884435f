package dev.ranksum.launch.keep;

import static dev.ranksum.launch.keep.KeptProject.MAKE;
import static dev.ranksum.launch.keep.KeptProject.REUSED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.files.Lock;
import dev.ranksum.files.Trees;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kept builds that serve several runs and several revisions. */
class KeptFoldersTest {
  @TempDir Path folder;
  private Sandbox files;

  private KeptProject project(String command) throws IOException {
    KeptProject project = new KeptProject(folder.resolve("project"), command, "");
    files = project.files;
    return project;
  }

  private List<Path> keptFolders() throws IOException {
    return Trees.children(files.root.resolve("reports/builds")).stream()
        .filter(home -> Files.exists(home.resolve("build")))
        .toList();
  }

  @Test
  void aFolderThatAnotherRunHasOrWhoseJobsMayRunIsLeftAlone() throws IOException {
    KeptProject project = project(MAKE).run(111);
    Path first = keptFolders().get(0);
    byte[] program = Files.readAllBytes(first.resolve("build/app"));
    files.replace("part.c", "10", "20");
    Lock other = Lock.acquire(first.resolveSibling(".locks").resolve(first.getFileName()));
    try (other) {
      project.run(121, "afresh");
    }
    Files.writeString(first.resolve("claim"), "key\n" + folder);
    project.run(121, REUSED);
    assertThat(first.resolve("build/app")).hasBinaryContent(program);
  }

  @Test
  void theFoldersThatHaveRestedLongestAreRemoved() throws Exception {
    KeptProject project = project(MAKE);
    files.shell(
        "for n in $(seq 10 39); do d=reports/builds/old-own-000000$n-1; mkdir -p $d/build; touch -d @$n $d; done");
    project.run(111).run(111, REUSED);
    assertThat(keptFolders())
        .hasSize(16)
        .map(home -> home.getFileName().toString())
        .contains("old-own-00000039-1");
  }

  @Test
  void aBaseThatBuildsAmongItsSourcesIsLaunchedFromThem() throws Exception {
    project("make -C {{ source_dir }}");
    files.replace(
        "scenarios/s/s.scenario.yaml",
        "command: \"{{ builds.app }}",
        "uses: app\ncommand: \"{{ source_dir }}");
    files.git("init");
    files.commit();
    files.replace("part.c", "10", "20");
    for (int run = 0; run < 2; run++) {
      files.ranksum("run", "--against", "HEAD").expect(REGRESSED, "111 -> 121");
    }
  }

  @Test
  void theBaseHasAKeptFolderOfItsOwn() throws Exception {
    KeptProject project = project(MAKE);
    files.write("README.md", "Words");
    files.git("init");
    files.commit();
    files.replace("part.h", "1", "2");
    files.ranksum("run", "--against", "HEAD").expect(REGRESSED, "111 -> 112");
    files.ranksum("run", "--against", "HEAD").expect(REGRESSED, "111 -> 112");
    assertThat(project.log()).doesNotContain("afresh");
    files.commit();
    files.ranksum("run", "--against", "HEAD").expect(OK);
    assertThat(project.log()).containsPattern("of \\w+ starts afresh: part.h has changed");
    files.write("README.md", "Other words");
    files.commit();
    files.ranksum("run", "--against", "HEAD").expect(OK);
    assertThat(project.log()).contains(REUSED).doesNotContain("afresh");
    assertThat(files.git("status", "--short")).isEmpty();
  }

  @Test
  void eachValueOfAnAxisKeepsItsOwnBuild() throws IOException {
    project(MAKE + " CFLAGS=-DTENS={{ tens }}");
    files.replace("part.c", "10", "TENS");
    files.replace(
        "scenarios/s/s.scenario.yaml", "repetitions", "matrix: {tens: [20, 30]}\nrepetitions");
    files.runAndApprove();
    files.ranksum("run").expect(OK);
    assertThat(files.read("reports/latest/logs/s.tens=20.log")).contains(REUSED, "sum = 121");
    assertThat(files.read("reports/latest/logs/s.tens=30.log")).contains(REUSED, "sum = 131");
  }

  /** The inner make runs only if its product is missing, and the commits edit other files too. */
  @Test
  void aBisectionBlamesTheCommitThatABuildSystemWouldMiss() throws Exception {
    project(MAKE);
    files.write(
        "Makefile",
        """
        app: main.o inner/part.o
        \t$(CC) -o $@ $^
        inner/part.o:
        \tmkdir inner && $(MAKE) -C inner -f /dev/null VPATH=$(VPATH) part.o
        """);
    files.git("init");
    String culprit = "";
    for (int commit = 0; commit < 8; commit++) {
      String name = commit % 2 == 0 ? "main.c" : "README.md";
      files.write(name, (commit == 1 ? "" : files.read(name)) + "// " + commit + "\n");
      files.write("part.h", "#define ONES " + (commit < 5 ? 1 : 2) + "\n");
      files.commit();
      culprit = commit == 5 ? files.git("rev-parse", "HEAD").strip() : culprit;
    }
    for (int again = 0; again < 2; again++) {
      files
          .ranksum("bisect", "s", "--good", "HEAD~7")
          .expect(OK, culprit + " is the first bad commit");
    }
  }
}
