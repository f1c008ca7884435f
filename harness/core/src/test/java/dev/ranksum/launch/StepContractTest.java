package dev.ranksum.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ranksum.files.FileState;
import dev.ranksum.launch.local.LocalRuntime;
import dev.ranksum.launch.shell.FailedLine;
import dev.ranksum.launch.stage.ReadyFolder;
import dev.ranksum.launch.stage.Task;
import dev.ranksum.model.Project;
import dev.ranksum.model.spec.Case;
import dev.ranksum.testing.Copies;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Java runs steps on this machine, and {@code step.sh} elsewhere. Both must do the same. */
class StepContractTest {
  abstract static class Contract {
    Sandbox project;

    /** Launches a task in a folder that starts with the given files. */
    abstract Task.Launcher prepare(Path files, Task task) throws IOException;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
      project = new Sandbox(folder);
      project.write("files/input.txt", "clean\n");
      project.write("files/kept/old.txt", "old\n");
    }

    static Task task(String script, Map<String, String> env, Duration timeout) {
      return new Task(new Step("", script, env, timeout), false, List.of(new Glob("**/*.txt")), 2);
    }

    private Launch launch(Task task) throws IOException {
      return prepare(project.root.resolve("files"), task).launch(task);
    }

    private Launch launch(String script) throws IOException {
      return launch(task(script, Map.of(), Duration.ofMinutes(10)));
    }

    @Test
    void outputAndExitCodeAreKeptAndThereIsNoInput() throws IOException {
      Outcome outcome = launch("cat; echo out $#; echo err >&2; exit 124").outcome();
      assertThat(outcome.status()).isEqualTo(124);
      assertThat(outcome.timedOut()).isFalse();
      assertThat(outcome.stdout()).hasContent("out 0");
      assertThat(outcome.stderr()).hasContent("err");
    }

    @Test
    void textInAScriptOrAVariableStaysText() throws IOException {
      Task task =
          task(
              "echo 'gr\u00f6\u00dfe' \"$V\"",
              Map.of("V", "it's $(x) \u00e9"),
              Duration.ofMinutes(10));
      assertThat(Files.readString(launch(task).outcome().stdout()))
          .isEqualTo("gr\u00f6\u00dfe it's $(x) \u00e9\n");
    }

    @Test
    void aTimeoutEndsEvenAStepThatIgnoresTerm() throws Exception {
      String sleep = uniqueSleep();
      Task task = task("trap '' TERM; " + sleep + "; true", Map.of(), Duration.ofMillis(200));
      assertThat(launch(task).outcome().timedOut()).isTrue();
      Tools.await(() -> Tools.processesWith(sleep).isEmpty());
    }

    @ParameterizedTest
    @ValueSource(strings = {"trap '' TERM; cat /dev/zero", "yes not converged >&2; sleep 900"})
    void endlessOutputEndsTheStepAndOnlyItsEndsAreKept(String script) throws IOException {
      Outcome outcome = launch(script).outcome();
      assertThat(outcome.flooded()).isTrue();
      assertThat(outcome.timedOut()).isFalse();
      assertThat(Output.size(List.of(outcome.stdout(), outcome.stderr())))
          .isBetween(8_000_000L, 8_001_000L);
    }

    @Test
    void theLineAtWhichAStrictStepStoppedIsKnown() throws IOException {
      Step step =
          Step.strict("true\ntrue", "true\necho $(exit 3)\ntrue", Map.of(), Duration.ofMinutes(10));
      Outcome outcome = launch(new Task(step, false, List.of(), 1)).outcome();
      assertThat(outcome.status()).isEqualTo(3);
      assertThat(outcome.failedLine()).contains(new FailedLine(false, 2, "echo $(exit 3)", 3));
    }

    @Test
    void aProcessInASessionOfItsOwnIsEnded() throws Exception {
      Tools.require("setsid");
      String sleep = uniqueSleep();
      Launch launch =
          launch("setsid sh -c ': >up; " + sleep + "' & until [ -e up ]; do sleep 0.01; done");
      assertThat(launch.outcome().succeeded()).isTrue();
      Tools.await(() -> Tools.processesWith(sleep).isEmpty());
    }

    @Test
    void onlyWantedFilesThatTheLaunchWroteAreReturned() throws IOException {
      assertThat(launch("echo more >>input.txt; echo 1 >kept/new.txt; echo 2 >other").written())
          .containsOnlyKeys("input.txt", "kept/new.txt");
    }

    @Test
    void eachLaunchFindsTheFolderAsTheFirstDidAndAnEmptyTmpdir() throws IOException {
      Task task =
          task(
              """
              ls "$TMPDIR"; ls; cat input.txt kept/old.txt
              touch "$TMPDIR/litter"; mkdir -p made/deep; echo dirty >>input.txt; rm -r kept; touch kept
              """,
              Map.of(),
              Duration.ofMinutes(10));
      Task.Launcher launcher = prepare(project.root.resolve("files"), task);
      for (int time = 0; time < 2; time++) {
        assertThat(launcher.launch(task).outcome().stdout())
            .hasContent("input.txt\nkept\nclean\nold");
      }
    }

    @ParameterizedTest
    @ValueSource(
        strings = {
          "touch -r input.txt $TMPDIR/t; echo dirty >input.txt; touch -r $TMPDIR/t input.txt",
          "chmod 755 input.txt",
          "chmod 700 kept",
          "echo dirty >kept/old.txt; chmod 0 kept",
          "mv kept/old.txt input.txt",
          "rm kept/old.txt; mkdir -p 'kept/old.txt/a b'; touch 'kept/old.txt/a b/c'",
          "mv kept moved; ln -s moved kept",
          "touch 'kept/a new\nfile'"
        })
    void anyChangeIsUndoneInAFolderOfManyFiles(String change) throws Exception {
      fillWithManyFiles();
      Task task =
          task(
              "find . -printf '%p %y %m\\n' | sort; cat input.txt kept/old.txt; " + change,
              Map.of(),
              Duration.ofMinutes(10));
      Task.Launcher launcher = prepare(project.root.resolve("files"), task);
      String first = Files.readString(launcher.launch(task).outcome().stdout());
      for (int time = 0; time < 2; time++) {
        assertThat(Files.readString(launcher.launch(task).outcome().stdout())).isEqualTo(first);
      }
    }

    void fillWithManyFiles() throws Exception {
      for (int file = 0; file < 120; file++) {
        project.write("files/many/" + file, "");
      }
      Path last = project.write("files/last", "");
      Tools.await(() -> FileState.of(last).isSettled());
    }

    /**
     * A process that stays in a folder holds on to it, as the client of a network file system does.
     */
    @Test
    void theFoldersOfTheBuildAreKeptBetweenLaunches() throws Exception {
      Task task = task("pwd; touch kept/new", Map.of(), Duration.ofMinutes(10));
      Task.Launcher launcher = prepare(project.root.resolve("files"), task);
      Path work = Path.of(Files.readString(launcher.launch(task).outcome().stdout()).strip());
      Process other =
          new ProcessBuilder("sh", "-c", "read -r line; ls . ..")
              .directory(work.resolve("kept").toFile())
              .start();
      launcher.launch(task);
      other.getOutputStream().close();
      assertThat(other.getInputStream()).asString(UTF_8).contains("old.txt", "input.txt");
    }

    private static String uniqueSleep() {
      return "sleep 900." + Integer.toUnsignedString(UUID.randomUUID().hashCode());
    }
  }

  @Nested
  class InJava extends Contract {
    private LocalRuntime runtime;

    @BeforeEach
    void startRuntime() {
      runtime =
          new LocalRuntime(
              new RunContext(new Project(project.root), project.root.resolve("run"), news -> {}),
              List.of());
    }

    @AfterEach
    void closeRuntime() {
      runtime.close();
    }

    @Test
    void anInputIsNotRenewedFromAnOriginThatHasChanged() throws Exception {
      fillWithManyFiles();
      Task task = task("echo dirty >input.txt", Map.of(), Duration.ofMinutes(10));
      Task.Launcher launcher = prepare(project.root.resolve("files"), task);
      launcher.launch(task);
      project.write("files/input.txt", "other\n");
      assertThatThrownBy(() -> launcher.launch(task))
          .hasMessageContaining("input.txt, which has itself changed");
    }

    @Override
    Task.Launcher prepare(Path files, Task task) throws IOException {
      project.scenario("s", "command: 'true'");
      ReadyFolder folder =
          runtime
              .open(project.cases().get(0), project.root.resolve("case"))
              .stage(List.of(new Case.Input(files, "")))
              .built()
              .ready(List.of(), List.of(task));
      return launched -> folder.occupy(List.of()).launch(folder, launched);
    }
  }

  @Nested
  class InShell extends Contract {
    @Override
    Task.Launcher prepare(Path files, Task task) throws IOException {
      Tools.require("timeout");
      Path work = project.root.resolve("work");
      Path out = project.root.resolve("out");
      Copies.copy(files, work);
      String reset = StepScript.reset(work.toString(), project.root.resolve("built").toString());
      Path script =
          project.write(
              "step",
              Shell.join(
                  StepScript.command(
                      reset,
                      task.step(),
                      task.after(),
                      work.toString(),
                      out.toString(),
                      task.files())));
      return launched -> {
        assertThat(new ProcessBuilder("sh", script.toString()).start().onExit().join().exitValue())
            .isZero();
        return StepScript.results(launched.step(), out, launched.files());
      };
    }
  }
}
