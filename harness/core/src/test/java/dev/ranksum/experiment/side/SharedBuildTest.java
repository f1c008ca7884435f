package dev.ranksum.experiment.side;

import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ranksum.model.spec.CaseId;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharedBuildTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aBuildIsMadeOnceForEachValueOfTheAxisThatItNames(boolean keep) throws IOException {
    Sandbox project = new Sandbox(folder);
    project.write(
        "ranksum.yaml",
        """
        builds:
          app:
            build: echo {{ shell }} | tee -a {{ source_dir }}/made >built
            requires: ["{{ shell }}"]
            keep:\s"""
            + keep);
    project.scenario(
        "s",
        """
        matrix: {shell: [sh, bash, no-such-shell], size: [1, 2]}
        repetitions: 1
        command: test $(cat {{ builds.app }}/built) = {{ shell }}
        """);
    project.ranksum("run").expect(OK, "4 new", "2 skipped");
    assertThat(project.read("made").lines()).containsExactlyInAnyOrder("sh", "bash");
  }

  @Test
  void aScenarioThatLacksTheAxisIsAMistakeThatNamesBothFiles() throws IOException {
    Sandbox project = new Sandbox(folder);
    project.write("ranksum.yaml", "builds:\n  app: echo {{ mpi }}\n");
    project.scenario("has", "matrix: {mpi: [a]}\nuses: app\nrepetitions: 1\ncommand: 'true'");
    project.scenario("lacks", "uses: app\ncommand: 'true'");
    project
        .ranksum("run")
        .expect(
            BAD_INPUT,
            "ranksum.yaml:2:",
            "add \"mpi\" to the matrix of scenarios/lacks/lacks.scenario.yaml",
            "1 new");
  }

  /** Each build waits for the other, so two users of one must not take both seats. */
  @Test
  void underJobsTheFirstUsersOfDifferentBuildsStartTogether() throws IOException {
    assumeTrue(Runtime.getRuntime().availableProcessors() > 1);
    Sandbox project = new Sandbox(folder);
    project.write(
        "ranksum.yaml",
        """
        builds:
          app:
            timeout: 2m
            build: cd {{ source_dir }}; touch {{ mpi }}; until [ -e a -a -e b ]; do sleep 0.1; done
        """);
    project.scenario(
        "s",
        """
        matrix: {mpi: [a, b], size: [1, 2, 3]}
        uses: app
        repetitions: 1
        command: echo n 1
        collect: [{format: regex, pattern: '(?<measure>n) (?<value>1)', kind: exact}]
        """);
    project.ranksum("run", "--jobs", "2").expect(OK, "6 new");
  }

  @Test
  void differentBuildsAreMadeSideBySideAndEachOnce() throws Exception {
    SharedBuildCache cache = new SharedBuildCache();
    Phaser bothUnderWay = new Phaser(2);
    List<Callable<Boolean>> users = new ArrayList<>();
    for (String key : List.of("a", "a", "b", "b")) {
      users.add(
          () ->
              cache.makeOnce(key, new CaseId("s", Map.of()), bothUnderWay::arriveAndAwaitAdvance));
    }
    ExecutorService threads = Executors.newFixedThreadPool(users.size());
    try {
      assertThat(threads.invokeAll(users, 5, TimeUnit.MINUTES))
          .map(Future::get)
          .containsExactlyInAnyOrder(true, true, false, false);
    } finally {
      threads.shutdownNow();
    }
  }
}
