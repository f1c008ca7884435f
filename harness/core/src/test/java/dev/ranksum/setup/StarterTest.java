package dev.ranksum.setup;

import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code init} writes, and what it leaves alone. */
class StarterTest {
  private static final String SCRIPT =
      "solver:\n\tprintf '#!/bin/sh\\n' >solver && chmod +x solver\n";

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    project = new Sandbox(Files.createDirectory(folder.resolve("my code")));
  }

  @Test
  void anEmptyFolderGetsAProjectThatRuns() throws IOException {
    project.ranksum("init").expect(OK, "stand-in", "After that:");
    project.runAndApprove();
    project.ranksum("run", "--fail-on", "new").expect(OK, "1 passed");
    assertThat(project.read("ranksum.yaml")).contains("\njobs: auto");
  }

  @Test
  void aBuildThatMakesNoProgramIsRedUntilTheScenarioNamesOne() throws IOException {
    Tools.require("make");
    project.write("Makefile", "library:\n\ttouch libsolver.a\n");
    project.ranksum("init").expect(OK, "no program was found", "After that:");
    project.ranksum("run").expect(FAILED, "Put your program in scenarios/starter/");
  }

  @Test
  void nothingIsOverwrittenAndASecondTimeChangesNothing() throws IOException {
    project.write("pom.xml", "mine");
    project.write("ranksum.yaml", "# mine");
    project.write(".gitignore", "*.o");
    project.ranksum("init").expect(OK, "kept    pom.xml", "add the plugin");
    assertThat(project.ranksum("init").expect(OK).output()).doesNotContain("wrote", "added");
    assertThat(project.read("pom.xml") + project.read("ranksum.yaml")).isEqualTo("mine# mine");
    assertThat(project.read(".gitignore")).startsWith("*.o\n/reports/latest/\n/reports/runs/\n");
  }

  @Test
  void whatABuildWritesStaysInTheCopyEvenThroughALink() throws IOException {
    Tools.require("make");
    Path objects = Files.createDirectory(project.root.resolve("objects"));
    Files.createSymbolicLink(project.root.resolve("obj"), objects);
    project.write("Makefile", SCRIPT + "\ttouch obj/solver.o\n");

    project.ranksum("init").expect(OK, "It runs solver");

    assertThat(objects).isEmptyDirectory();
    assertThat(project.root.toFile().list())
        .containsExactlyInAnyOrder(
            "Makefile", "obj", "objects", "ranksum.yaml", "scenarios", "pom.xml", ".gitignore");
  }

  @Test
  void aMakefileRunsAgainOnlyWhenASourceChanges(@TempDir Path elsewhere) throws IOException {
    Tools.require("make");
    Path witness = elsewhere.resolve("builds");
    project.write("Makefile", SCRIPT + "\techo built >>$$(echo " + witness + ")\n");
    project.write("solver.c", "");
    project.ranksum("init").expect(OK);
    project.write(StarterScenario.FILE, "command: '{{ builds.app }}/solver'\nrepetitions: 1\n");
    Files.delete(witness);

    project.ranksum("run").expect(OK);
    project.replace(StarterScenario.FILE, "repetitions: 1", "repetitions: 2");
    project.ranksum("run").expect(OK);
    assertThat(witness).hasContent("built");

    project.write("solver.c", "int edited;");
    project.ranksum("run").expect(OK);
    assertThat(witness).hasContent("built\nbuilt");
  }

  @Test
  void aBuildThatNeverEndsIsStopped() throws IOException {
    Tools.require("make");
    project.write("Makefile", "solver:\n\tsleep 86399\n");
    project.ranksum("init", "--try-for", "1").expect(OK, "not tried to its end", "To do");
    assertThat(Tools.processesWith("sleep 86399")).isEmpty();
  }

  @Test
  void withNoTimeNothingIsRun() throws IOException {
    Path witness = project.root.resolve("ran");
    project.write("Makefile", "solver:\n\ttouch '" + witness + "'\n");
    project.ranksum("init", "--try-for=-1").expect(BAD_INPUT, "0 or more");
    project.ranksum("init", "--try-for", "0").expect(OK, "not tried");
    assertThat(witness).doesNotExist();
    assertThat(project.read("ranksum.yaml")).contains("make -B");
  }

  @Test
  void aMakefileThatRemakesAnIncludedFileIsNotForced() throws IOException {
    project.write(
        "Makefile", SCRIPT + ".depend:\n\ttouch $@\n\t$(MAKE) depend\n-include .depend\n");
    project.ranksum("init", "--try-for", "0").expect(OK);
    assertThat(project.read("ranksum.yaml")).contains("make clean").doesNotContain("make -B");
  }

  @Test
  void aGeneratedMakefileIsNotRunSinceItBuildsInTheOriginal() throws IOException {
    project.write("Makefile", SCRIPT);
    project.write("CMakeCache.txt", "");
    project.ranksum("init").expect(OK, "No build");
  }
}
