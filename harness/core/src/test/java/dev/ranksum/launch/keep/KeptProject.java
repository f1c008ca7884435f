package dev.ranksum.launch.keep;

import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A program of two sources and a header, which prints the sum of three numbers in them. */
final class KeptProject {
  static final String MAKE = "make -f {{ source_dir }}/Makefile VPATH={{ source_dir }}";
  static final String CMAKE = "cmake {{ source_dir }} && cmake --build .";

  static final String REUSED = "is reused";

  final Sandbox files;

  KeptProject(Path root, String command, String defaults) throws IOException {
    List.of("cc", "make", "strace", "ccache").forEach(Tools::require);
    files = new Sandbox(root);
    files.write(
        "main.c",
        "#include <stdio.h>\nint part(void);\nint main(void) { printf(\"sum = %d\\n\", 100 + part()); }\n");
    files.write("part.c", "#include \"part.h\"\nint part(void) { return 10 + ONES; }\n");
    files.write("part.h", "#define ONES 1\n");
    files.write("Makefile", "app: main.o part.o\n\t$(CC) -o $@ $^\n");
    files.write(
        "CMakeLists.txt",
        """
        cmake_minimum_required(VERSION 3.13)
        project(app C)
        add_library(part SHARED part.c)
        add_executable(app main.c)
        target_link_libraries(app part)
        """);
    files.write(
        "ranksum.yaml",
        "defaults: {"
            + defaults
            + "}\nbuilds:\n  app:\n    keep: true\n    build: "
            + command
            + "\n");
    files.write(".gitignore", "reports/\n");
    files.scenario(
        "s",
        """
        command: "{{ builds.app }}/app"
        repetitions: 1
        collect: [{format: regex, pattern: '(?<measure>sum) = (?<value>\\d+)', kind: exact}]
        """);
  }

  /** Runs, and holds the program to a sum and the log to some texts. */
  KeptProject run(int sum, String... logged) throws IOException {
    files.ranksum("run").expect(OK);
    assertThat(log())
        .contains(Stream.concat(Stream.of("sum = " + sum), Stream.of(logged)).toList());
    return this;
  }

  String log() throws IOException {
    return files.read("reports/latest/logs/s.log");
  }

  /** Writes a shell script beside the project. */
  Path script(String name, String text) throws IOException {
    Path script = files.write("../" + name, "#!/bin/sh\n" + text + "\n").normalize();
    script.toFile().setExecutable(true);
    return script;
  }

  void setUp(String setup) throws IOException {
    files.replace("ranksum.yaml", "defaults: {", "defaults: {setup: '" + setup + "', ");
  }
}
