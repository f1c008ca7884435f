package dev.ranksum.run;

import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Cases side by side, on a machine that is told to have four cores. */
class JobsIT {
  private static final String EXACT =
      "collect: [{format: regex, pattern: 'n (?<value>\\d+)', kind: exact}]\n";

  private Sandbox project;
  private Path events;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Sandbox(folder);
    events = folder.resolve("events");
  }

  private ProcessBuilder process(String... arguments) throws IOException {
    return project.process(List.of("-XX:ActiveProcessorCount=4"), arguments);
  }

  private Sandbox.Result ranksum(String... arguments) throws Exception {
    return Sandbox.finish(process(arguments));
  }

  /** Shell text that ends only once so many shells have reached it. */
  private String meeting(String name, int count) {
    return "echo >>FILE; until [ $(wc -l <FILE) -ge COUNT ]; do sleep 0.02; done"
        .replace("FILE", project.root.resolve(name).toString())
        .replace("COUNT", Integer.toString(count));
  }

  /** Shell text that records when it begins and ends. */
  private String watched(String name) {
    return "echo +NAME >>FILE; sleep 0.05; echo -NAME >>FILE"
        .replace("NAME", name)
        .replace("FILE", events.toString());
  }

  /** What was running, after each start. */
  private List<Set<String>> moments() throws IOException {
    List<Set<String>> moments = new ArrayList<>();
    Set<String> running = new HashSet<>();
    for (String event : Files.readAllLines(events)) {
      if (event.startsWith("+")) {
        running.add(event.substring(1));
        moments.add(Set.copyOf(running));
      } else {
        running.remove(event.substring(1));
      }
    }
    return moments;
  }

  @Test
  void buildsAndUntimedLaunchesRunAtOnce() throws Exception {
    project.write("ranksum.yaml", "jobs: auto");
    project.scenario(
        "a",
        "matrix: {n: [1, 2, 3, 4]}\nrepetitions: 1\nwarmup: 0\n"
            + ("build: " + meeting("built", 4) + "\n")
            + ("command: " + meeting("launched", 4) + "; echo n 1\n")
            + EXACT);
    ranksum("run").expect(OK, "4 new");
  }

  @Test
  void aTimedLaunchOverlapsNothingAndTheOthersStayWithinTheCores() throws Exception {
    project.scenario(
        "a",
        "matrix: {n: [1, 2, 3, 4, 5]}\nenv: {OMP_NUM_THREADS: 2}\n"
            + ("command: " + watched("wide{{ n }}") + "; echo n 1\n")
            + EXACT);
    project.scenario(
        "b",
        "matrix: {n: [1, 2]}\nrepetitions: 2\n"
            + ("build: " + watched("build{{ n }}") + "\n")
            + ("command: " + watched("timed{{ n }}") + "\n"));
    project.scenario(
        "c",
        "matrix: {n: [1, 2, 3]}\n"
            + ("build: " + watched("late{{ n }}") + "\n")
            + "command: echo n 1\n"
            + EXACT);
    ranksum("run", "--jobs", "8").expect(OK, "10 new");

    assertThat(moments())
        .filteredOn(running -> running.toString().contains("timed"))
        .hasSizeGreaterThanOrEqualTo(4)
        .allMatch(running -> running.size() == 1);
    assertThat(moments())
        .allMatch(
            running ->
                running.stream().mapToInt(name -> name.startsWith("wide") ? 2 : 1).sum() <= 4);
  }

  @Test
  void aScenarioCanStayOneAtATime() throws Exception {
    project.scenario(
        "a",
        "jobs: 1\nmatrix: {n: [1, 2, 3]}\ncommand: " + watched("{{ n }}") + "; echo n 1\n" + EXACT);
    ranksum("run", "--jobs", "auto").expect(OK, "3 new");
    assertThat(moments()).isNotEmpty().allMatch(running -> running.size() == 1);
  }

  @Test
  void theResultsAndTheirOrderAreThoseOfOneAtATime() throws Exception {
    String scenario =
        "matrix: {n: [3, 1, 2, 0]}\ncommand: sleep 0.{{ n }}; echo n {{ n }}\nrepetitions: 1\nwarmup: 0\n";
    project.scenario("a", scenario + EXACT);
    project.runAndApprove();
    project.scenario("a", scenario.replace("echo n {{ n }}", "echo n 2") + EXACT);

    List<List<String>> lines = new ArrayList<>();
    for (String jobs : List.of("1", "4")) {
      String output = ranksum("run", "--jobs", jobs).expect(REGRESSED).output();
      lines.add(
          output
              .lines()
              .filter(line -> line.contains("a[n="))
              .map(line -> line.replaceAll(" \\([\\d.]+ m?s\\)", ""))
              .toList());
      assertThat(
              project.results().get("cases").valueStream().map(one -> one.get("verdict").asText()))
          .containsExactly("improved", "regressed", "passed", "regressed");
    }
    assertThat(lines.get(1)).isNotEmpty().isEqualTo(lines.get(0));
  }

  @Test
  void aTimeTakenBesideOtherCasesNeverBecomesTheBaseline() throws Exception {
    project.scenario(
        "a",
        """
        matrix: {n: [1, 2]}
        command: echo n 1; echo solve 5
        repetitions: 5
        collect:
          - {format: regex, pattern: 'n (?<value>\\d+)', measure: count, kind: exact}
          - {format: regex, pattern: 'solve (?<value>\\d+)', measure: solve, unit: s}
        """);
    ranksum("run", "--jobs", "2", "--gate", "exact").expect(OK);
    project.ranksum("approve").expect(OK, "taken beside other cases", "--jobs 1");
    assertThat(project.baselines().toString()).contains("count").doesNotContain("solve", "total");

    ranksum("run", "--jobs", "2").expect(OK);
    project.ranksum("approve").expect(OK);
    assertThat(project.baselines().toString()).contains("solve");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ranks: 1\nlauncher: mpirun.openmpi\nmpi: sh threads.sh",
        "command: mpirun.openmpi -np 1 sh threads.sh",
        "ranks: 1\nlauncher: mpirun.openmpi\nmpi: sh threads.sh\nsetup: export OMP_NUM_THREADS=${OMP_NUM_THREADS:-2}"
      })
  void aRankHasAsManyThreadsAsWhenItRunsAlone(String launch) throws Exception {
    Tools.require("mpirun.openmpi");
    // As OpenMP does, nproc heeds OMP_NUM_THREADS, and else counts the CPUs that it may use.
    project.write("scenarios/a/threads.sh", "echo n $(nproc)\n");
    project.scenario("a", "matrix: {n: [1, 2]}\nrepetitions: 1\n" + launch + "\n" + EXACT);
    project.runAndApprove();
    project.ranksum("run", "--jobs", "2").expect(OK, "2 passed");
  }

  @Test
  void aLoneCaseSharesTheMachineWithNothing() throws Exception {
    project.scenario("a", "command: echo n 1\n" + EXACT);
    ranksum("run", "--jobs", "auto").expect(OK);
    assertThat(project.metric("a", "total", "time").get("detail").has("shared")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "openmpi5", "mpich"})
  void ranksSideBySideAreNotPinned(String mpi) throws Exception {
    Tools.require("mpirun." + mpi);
    project.write(
        "scenarios/a/cpus.sh",
        "grep Cpus_allowed_list /proc/self/status >>" + events + "\necho n 1\n");
    project.scenario(
        "a",
        "matrix: {n: [1, 2]}\nranks: 1\nrepetitions: 1\nwarmup: 0\nmpi: sh cpus.sh\n"
            + ("launcher: mpirun." + mpi + "\n")
            + EXACT);
    ranksum("run", "--jobs", "2").expect(OK, "2 new");
    assertThat(Files.readAllLines(events))
        .hasSize(2)
        .isSubsetOf(Files.readAllLines(Path.of("/proc/self/status")));
  }

  @Test
  void aSignalEndsAllCasesAndLeavesNoGreenReport() throws Exception {
    String mark = UUID.randomUUID().toString();
    project.write("scenarios/a/wait.sh", "echo >>" + events + "\nwhile sleep 1; do :; done\n");
    project.scenario("a", "matrix: {n: [1, 2, 3]}\ncommand: sh wait.sh " + mark + "\n" + EXACT);
    project.scenario("b", "command: echo timed");
    ProcessBuilder builder = process("run", "--jobs", "2");
    Process run = builder.start();
    Tools.await(() -> !run.isAlive() || (Files.exists(events) && Files.size(events) == 2));
    run.destroy();

    Sandbox.finish(builder, run).expectStatus(143, "interrupted");
    Tools.await(() -> Tools.processesWith(mark).isEmpty());
    assertThat(project.results().get("cases").valueStream().map(one -> one.get("verdict").asText()))
        .hasSize(4)
        .doesNotContain("new", "passed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "-2", "many", "1.5"})
  void anotherNumberOfJobsIsRefused(String jobs) throws IOException {
    project.scenario("a", "command: echo");
    project.ranksum("run", "--jobs=" + jobs).expect(BAD_INPUT, "auto, or a whole number from 1");
    project.write("ranksum.yaml", "jobs: " + jobs);
    project.ranksum("run").expect(BAD_INPUT, "ranksum.yaml:1", "auto, or a whole number from 1");
  }
}
