package dev.ranksum.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/**
 * The real tools that tests need. A missing tool skips its test. Under the test script it fails the
 * test, unless the script had no way to install the tool.
 */
public final class Tools {
  private Tools() {}

  public static Path require(String program) {
    Optional<Path> found =
        Stream.of(System.getenv("PATH").split(":", -1))
            .map(folder -> Path.of(folder, program))
            .filter(Files::isExecutable)
            .findFirst();
    need(found.isPresent(), program);
    return found.orElseThrow();
  }

  /** The image with Open MPI that the test script's engine holds. */
  public static String requireImage() {
    String image = System.getenv("RANKSUM_TEST_IMAGE");
    need(image != null, "the container engine of harness/scripts/test");
    return image;
  }

  public static void requireSlurm() {
    need(System.getenv("RANKSUM_TEST_SLURM") != null, "the Slurm of harness/scripts/test");
  }

  /** An unpacked image, which the test script provides wherever it has Apptainer. */
  public static String requireApptainerImage() {
    require("apptainer");
    String image = System.getenv("RANKSUM_TEST_APPTAINER");
    need(image != null, "the Apptainer image of harness/scripts/test");
    return image;
  }

  /** Waits for something that will happen. The limit only keeps a broken test from hanging. */
  public static void await(Callable<Boolean> condition) throws Exception {
    for (int tries = 0; !condition.call(); tries++) {
      assertThat(tries).as("it never happened").isLessThan(30_000);
      Thread.sleep(10);
    }
  }

  /** The processes, also those in containers, whose command line holds some text. */
  public static List<ProcessHandle> processesWith(String text) {
    return ProcessHandle.allProcesses()
        .filter(process -> process.info().commandLine().orElse("").contains(text))
        .toList();
  }

  public static void need(boolean present, String what) {
    List<String> unavailable =
        List.of(System.getenv().getOrDefault("RANKSUM_TEST_UNAVAILABLE", "").split(" ", -1));
    if (System.getenv("RANKSUM_TEST_STRICT") != null && !unavailable.contains(what)) {
      assertThat(present).as("needs " + what).isTrue();
    }
    Assumptions.assumeTrue(present, "needs " + what);
  }
}
