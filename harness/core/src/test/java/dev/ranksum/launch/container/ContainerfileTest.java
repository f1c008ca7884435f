package dev.ranksum.launch.container;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContainerfileTest {
  @Test
  void baseImagesHaveTheirArgumentsFilledInAndAreNoStages(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("Containerfile"),
            """
            # FROM a comment
            ARG HOST="lab.example" TAG=1
            ARG BASE=$HOST/mpi:${TAG}
            FROM ${BASE} AS Tools
            ARG HOST=too.late
            from tools
            FROM --platform=linux/arm64 other AS cross
            FROM cross
            FROM scratch
            FROM \\
              $HOST/${NAME:-run}
            """);
    assertThat(new Containerfile(file).baseImages(Map.of("TAG", "2")))
        .containsExactly("lab.example/mpi:2", "lab.example/run");
  }
}
