package dev.ranksum.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StarterTest {
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  @Test
  void anEmptyFolderGetsAProjectThatRuns() throws IOException {
    project.ranksum("init").expect(0, "stand-in");
    project.runAndApprove();
    project.ranksum("run", "--fail-on", "new").expect(0, "1 passed");
  }

  @Test
  void aMakeProjectIsBuiltInACopy() throws IOException {
    Tools.require("make");
    project.write(
        "Makefile",
        "CC := cc\r\nall: solver\nsolver:\n\tprintf '#!/bin/sh\\n' > solver && chmod +x solver\n");
    project.ranksum("init").expect(0, "It runs solver");
    project.ranksum("run").expect(0, "1 new");
    assertThat(project.root.resolve("solver")).doesNotExist();
  }

  @Test
  void nothingIsOverwrittenAndASecondTimeChangesNothing() throws IOException {
    project.write("pom.xml", "mine");
    project.write("ranksum.yaml", "# mine");
    project.write(".gitignore", "*.o");
    project.ranksum("init").expect(0, "kept    pom.xml", "add the plugin");
    assertThat(project.ranksum("init").expect(0).output()).doesNotContain("wrote", "added");
    assertThat(project.read("pom.xml") + project.read("ranksum.yaml")).isEqualTo("mine# mine");
    assertThat(project.read(".gitignore")).isEqualTo("*.o\n/reports/latest/\n/reports/runs/\n");
  }
}
