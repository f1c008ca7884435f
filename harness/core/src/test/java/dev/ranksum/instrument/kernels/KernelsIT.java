package dev.ranksum.instrument.kernels;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import dev.ranksum.text.Resource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The kernel counter in Debian's Kokkos, which is slow to compile: all share one program. */
class KernelsIT {
  private static Sandbox project;

  @BeforeAll
  static void buildAndApprove(@TempDir Path folder) throws Exception {
    Tools.need(Files.exists(Path.of("/usr/include/trilinos/Kokkos_Core.hpp")), "Kokkos");
    project = new Sandbox(folder);
    for (String source : new String[] {"relax.cpp", "timer.c"}) {
      project.write("scenarios/s/" + source, Resource.text(KernelsIT.class, source));
    }
    project.shell(
        "cd scenarios/s && g++ -g -I/usr/include/trilinos relax.cpp -o relax -ltrilinos_kokkoscore && cc -shared -fPIC timer.c -o timer.so");
    scenario("command: ./relax");
    project.runAndApprove();
  }

  private static void scenario(String launch) throws IOException {
    project.scenario(
        "s",
        "repetitions: 1\nwarmup: 0\ntolerances: [{kind: timed, gate: false}]\ncollect: kernels\n"
            + launch);
  }

  private static Sandbox.Result run(String launch) throws IOException {
    scenario(launch);
    return project.ranksum("run");
  }

  @Test
  void eachNewEventIsRedWithItsLabelAndLine() throws IOException {
    assertThat(run("command: ./relax more").expect(REGRESSED).output()).doesNotContain("warning");
    assertThat(String.join("\n", project.result("s").path("findings").findValuesAsText("text")))
        .containsPattern("launches 20 -> 30 .*label \"again\".* relax.cpp:24 in step")
        .containsPattern("fences \\d+ -> .*a new call at relax.cpp:25 in step")
        .containsPattern("from=Host;to=Host] copies 0 -> 10.*\"cells to spare\".* relax.cpp:26")
        .containsPattern("bytes_copied 0 B -> 8 kB")
        .containsPattern("space=Host] allocations 2 -> 12 .*\"work\".* relax.cpp:27");
  }

  @Test
  void anotherNameAndAToolOfTheUsersChangeNoCount() throws IOException {
    run("command: KOKKOS_PROFILE_LIBRARY=./timer.so ./relax rename | grep 'saw 20 kernels'")
        .expect(OK);
    assertThat(project.results().toString())
        .contains("\"Renamed\"", "sweep #")
        .doesNotContain("sweep 3");
  }

  @Test
  void aLongerLabelIsNoAllocation(@TempDir Path folder) throws IOException {
    Sandbox other = new Sandbox(folder);
    other.scenario(
        "s",
        "matrix: {name: [short, long]}\nrepetitions: 1\nwarmup: 0\ncollect: [kernels, memory]\ncommand: "
            + project.root.resolve("scenarios/s/relax")
            + " {{ name }}");
    other.ranksum("run").expect(OK);
    assertThat(other.metric("s[name=long]", "heap", "allocations").get("current"))
        .isEqualTo(other.metric("s[name=short]", "heap", "allocations").get("current"));
  }

  @Test
  void aProgramThatNeverLoadsTheToolIsNotZero() throws IOException {
    run("command: ./relax without").expect(FAILED, "no program initialised Kokkos");
    run("command: ./relax --kokkos-tools-library=./timer.so")
        .expect(FAILED, "Kokkos did not load the kernel counter");
  }
}
