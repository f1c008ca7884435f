package dev.ranksum.launch;

import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.files.Trees;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is left after kill -9 of a real Ranksum. */
class KilledIT {
  /** How long the ranks sleep, which also tells them from all other processes. */
  private final String mark = "9" + (100_000_000 + new Random().nextInt(100_000_000));

  private Sandbox project;
  private Path tmp;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    project = new Sandbox(folder.resolve("p"));
    tmp = Files.createDirectory(folder.resolve("tmp"));
    project.write("scenarios/s/rank", "trap '' TERM HUP INT\nexec sleep " + mark);
  }

  @AfterEach
  void endWhatAFailureLeft() {
    sleepers().forEach(ProcessHandle::destroyForcibly);
  }

  private List<ProcessHandle> sleepers() {
    return Tools.processesWith("sleep " + mark);
  }

  private ProcessBuilder run() throws IOException {
    return project.process(List.of("-Djava.io.tmpdir=" + tmp), "run");
  }

  private void killOnce(int sleepers, boolean wholeGroup) throws Exception {
    ProcessBuilder builder = run();
    builder.command().add(0, "setsid");
    Process run = builder.start();
    Tools.await(() -> sleepers().size() == sleepers || !run.isAlive());
    assertThat(run.isAlive())
        .as(Files.readString(builder.redirectOutput().file().toPath()))
        .isTrue();
    assertThat(Trees.children(tmp)).isNotEmpty();
    new ProcessBuilder("sh", "-c", "kill -s KILL -- " + (wholeGroup ? "-" : "") + run.pid())
        .start()
        .waitFor();
    Tools.await(() -> sleepers().isEmpty() && Trees.children(tmp).isEmpty());
    Tools.await(() -> Tools.processesWith(tmp.toString()).isEmpty());
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich"})
  void theRanksEndAndTheirTmpdirGoes(String mpi) throws Exception {
    project.scenario("s", "{ranks: 2, mpi: sh rank, " + MpiIT.place(mpi) + "}");
    killOnce(2, false);
  }

  @Test
  void alsoInApptainer() throws Exception {
    project.scenario(
        "s",
        "{ranks: 2, mpi: sh rank, runtime: apptainer, apptainer_args: [--cleanenv], image: "
            + Tools.requireApptainerImage()
            + "}");
    killOnce(2, false);
  }

  @Test
  void alsoABuildInASessionOfItsOwnWhenTheWholeGroupIsKilled() throws Exception {
    project.scenario("s", "build: setsid sh rank & wait\ncommand: 'true'");
    killOnce(1, true);
  }

  @Test
  void alsoACommandThatClearsItsEnvironment() throws Exception {
    project.scenario("s", "command: exec env -i sh -c 'sh rank & sh rank'");
    killOnce(2, false);
  }

  @Test
  void aRunThatEndsByItselfLeavesNoWatchdog() throws Exception {
    project.printing("s", "exact", "x = 1");
    Sandbox.finish(run()).expect(OK);
    assertThat(tmp).isEmptyDirectory();
    Tools.await(() -> Tools.processesWith(tmp.toString()).isEmpty());
  }
}
