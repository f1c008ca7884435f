package dev.ranksum.setup;

import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StarterTest {
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  @Test
  void anEmptyFolderGetsAProjectThatRuns() throws IOException {
    project.ranksum("init").expect(OK, "stand-in");
    project.runAndApprove();
    project.ranksum("run", "--fail-on", "new").expect(OK, "1 passed");
  }

  @Test
  void aMakeProjectIsBuiltInACopy() throws IOException {
    Tools.require("make");
    project.write(
        "Makefile",
        "CC := cc\r\nall: solver\nsolver:\n\tprintf '#!/bin/sh\\n' > solver && chmod +x solver\n");
    project.ranksum("init").expect(OK, "It runs solver");
    project.ranksum("run").expect(OK, "1 new");
    assertThat(project.root.resolve("solver")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "'',src/wave",
    "set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin),bin/wave"
  })
  void aCmakeProgramIsFoundInItsSubdirectory(String setting, String path) throws IOException {
    Tools.require("cmake");
    project.write(
        "CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.13)\nproject(wave C)\n"
            + setting
            + "\nadd_subdirectory(src)\n");
    project.write("src/CMakeLists.txt", "add_executable(${PROJECT_NAME} main.c)\n");
    project.write("src/main.c", "int main(void) { return 0; }\n");
    project.ranksum("init").expect(OK, "It runs " + path);
    project.ranksum("run").expect(OK, "1 new");
  }

  @Test
  void nothingIsOverwrittenAndASecondTimeChangesNothing() throws IOException {
    project.write("pom.xml", "mine");
    project.write("ranksum.yaml", "# mine");
    project.write(".gitignore", "*.o");
    project.ranksum("init").expect(OK, "kept    pom.xml", "add the plugin");
    assertThat(project.ranksum("init").expect(OK).output()).doesNotContain("wrote", "added");
    assertThat(project.read("pom.xml") + project.read("ranksum.yaml")).isEqualTo("mine# mine");
    assertThat(project.read(".gitignore")).isEqualTo("*.o\n/reports/latest/\n/reports/runs/\n");
  }
}
