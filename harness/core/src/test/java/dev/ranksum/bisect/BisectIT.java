package dev.ranksum.bisect;

import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.files.Trees;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A bisection on the other runtimes, under Valgrind, and as a process that is interrupted. */
class BisectIT {
  private Sandbox project;

  @BeforeEach
  void makeRepository(@TempDir Path folder) throws Exception {
    project = new Sandbox(folder.resolve("project"));
    project.write(".gitignore", "reports/\noutput*.txt\n");
    project.git("init", "-b", "main");
  }

  /**
   * Returns the line that blames the last of the commits, which is the first to print another
   * count.
   */
  private String history(String recipe, int commits) throws Exception {
    project.printing("s", "exact", "x = 10");
    project.write(
        "scenarios/s/s.scenario.yaml",
        project.read("scenarios/s/s.scenario.yaml") + "repetitions: 1\n" + recipe);
    for (int commit = 0; commit <= commits; commit++) {
      project.write("scenarios/s/number", String.valueOf(commit));
      project.write("scenarios/s/out.txt", commit < commits ? "x = 10" : "x = 11");
      project.commit();
    }
    return project.git("rev-parse", "HEAD").strip() + " is the first bad commit";
  }

  @Test
  void inContainers() throws Exception {
    String image = Tools.requireImage();
    String blame = history("build: test -e /ranksum\n", 2);
    project
        .ranksum("bisect", "s", "--good", "HEAD~2", "--runtime", "container", "--image", image)
        .expect(OK, blame);
  }

  @Test
  void inSlurmJobs() throws Exception {
    Tools.requireSlurm();
    String blame = history("runtime: slurm\nafter: test -n \"$SLURM_JOB_ID\"\n", 2);
    project.ranksum("bisect", "s", "--good", "HEAD~2").expect(OK, blame);
  }

  @Test
  void addedWorkIsFoundWithItsFunction() throws Exception {
    Tools.require("valgrind");
    project.scenario(
        "s",
        """
        build: cc -O0 -g -o app app.c
        command: ./app
        repetitions: 1
        collect: [{format: work, cache: false}]
        """);
    project.write(
        "scenarios/s/app.c",
        """
        void relax(void) { for (volatile int i = 0; i < 1000000; i++); }
        int main(void) { relax(); }
        """);
    project.commit();
    project.replace("scenarios/s/app.c", "1000000", "1050000");
    project.commit();
    String culprit = project.git("rev-parse", "HEAD").strip();
    project.write("README", "No work is added here.");
    project.commit();
    project
        .ranksum("bisect", "s", "--good", "HEAD~2")
        .expect(OK, culprit + " is the first bad commit", "instructions", "relax");
  }

  @Test
  void afterAnInterruptionItGoesOnAndTheBuildThatWasEndedIsNotBroken() throws Exception {
    Path hold = Files.createFile(project.root.resolveSibling("hold"));
    Path built = Files.createFile(project.root.resolveSibling("built"));
    String blame =
        history(
            "build: cat number >>"
                + built
                + "; if [ $(cat number) = 6 -a -e "
                + hold
                + " ]; then sleep 600; fi\n",
            8);
    ProcessBuilder first = project.process(List.of(), "bisect", "s", "--good", "HEAD~8");
    Process process = first.start();
    Tools.await(() -> Files.readString(built).contains("6"));
    process.destroy();
    Sandbox.finish(first, process).expectStatus(143, "The same command goes on");
    assertThat(Files.readString(built)).isEqualTo("0846");

    Files.delete(hold);
    Files.writeString(built, "");
    ProcessBuilder again = project.process(List.of(), "bisect", "s", "--good", "HEAD~8");
    Sandbox.Result second =
        Sandbox.finish(again, again.start()).expect(OK, "Going on after", blame);
    assertThat(second.output()).doesNotContain("stepped over");
    assertThat(Files.readString(built)).contains("6").doesNotContain("4");
    assertThat(Trees.children(project.root.resolve("reports/runs")))
        .allMatch(file -> file.getFileName().toString().startsWith("."));
  }
}
