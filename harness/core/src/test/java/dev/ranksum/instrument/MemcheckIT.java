package dev.ranksum.instrument;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Python;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import dev.ranksum.text.Resource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real programs under the real Memcheck. */
class MemcheckIT {
  private static final String ENDINGS =
      """
      #include <signal.h>
      #include <stdlib.h>
      #include <sys/wait.h>
      #include <unistd.h>
      int main(int argc, char **argv) {
        int *block = calloc(2, sizeof *block), mode = argv[1][0];
        if (fork() == 0) {
          if (mode == 'f' || mode == 'b' || mode == 'p') block[2] = 1;
          if (mode == 'k' || mode == 'b') execlp("sh", "sh", "-c", "kill -9 $PPID", NULL);
          _exit(0);
        }
        wait(NULL);
        if (mode == 'c') return *(volatile int *)8;
      #ifdef __x86_64__
        if (mode == 'w') __asm__(".byte 0x62, 0xf1, 0x7d, 0x48, 0xef, 0xc0");
      #endif
        return system("true");
      }
      """;

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    Tools.require("valgrind");
    project = new Sandbox(folder.resolve("with a blank & 100%"));
  }

  private List<String> findings(String caseId) throws IOException {
    return project.result(caseId).get("findings").findValuesAsText("text");
  }

  private String message(String caseId) throws IOException {
    return project.result(caseId).get("message").asText();
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich", "openmpi5", "mpich5"})
  void theProgramsDefectsAreRedAndNothingOfMpis(String mpi) throws IOException {
    Tools.require("mpicc." + mpi);
    project.write("scenarios/s/memory.c", Resource.text(MemcheckIT.class, "memory.c"));
    project.scenario(
        "s",
        """
        ranks: 2
        launcher: mpirun.MPI
        build: mpicc.MPI -g -O1 -fopenmp -o app memory.c
        mpi: ./app 10
        warmup: 0
        collect: [memcheck]
        """
            .replace("MPI", mpi));
    project.ranksum("run").expect(REGRESSED);
    assertThat(findings("s[ranks=2]"))
        .satisfiesExactlyInAnyOrder(
            text ->
                assertThat(text)
                    .startsWith("invalid read: in MPI_Send at memory.c:33, ")
                    .contains("allocated at memory.c:32 (on rank 1"),
            text -> assertThat(text).containsPattern("^invalid read: in mem\\w+ at memory.c:35, "),
            text ->
                assertThat(text)
                    .startsWith("uninitialised value: it decides a branch at memory.c:38")
                    .contains("allocated at memory.c:37 (on ranks 0-1"),
            text -> assertThat(text).contains("at memory.c:40", "freed at memory.c:39"));
  }

  @Test
  void fortransRuntimeAndLargeArraysAreSoundAndItsNamesAreThoseOfTheSource() throws IOException {
    Tools.require("gfortran");
    project.write(
        "scenarios/s/heat.f90",
        """
        module halo
        contains
          subroutine exchange(n)
            real(8) :: large(500000)
            real(8), allocatable :: small(:)
            allocate(small(n))
            large = 1
            small = 2
            print *, sum(large), pack(small, small > 0)
            small(n + 1) = 3
            print *, small(1)
          end subroutine
        end module
        use halo
        call exchange(4)
        end
        """);
    project.scenario(
        "s", "build: gfortran -frecursive -o app heat.f90\ncommand: ./app\ncollect: [memcheck]");
    project.ranksum("run").expect(REGRESSED);
    assertThat(findings("s"))
        .singleElement()
        .asString()
        .startsWith("invalid write: 8 bytes at an unknown line of exchange, 0 bytes after")
        .endsWith("for its line, build with -g");
  }

  @Test
  void pythonsAllocatorIsSound() throws Exception {
    Python.require("sys");
    project.scenario(
        "s",
        "command: /usr/bin/python3 -S -c 'print([int(\"0\")] * 99, {n:n for n in range(99)})'\ncollect: [memcheck]");
    project.ranksum("run").expect(OK, "1 new");
  }

  @Test
  void whatValgrindCannotFinishIsNoPassAndHasItsWayOut() throws IOException {
    project.write("scenarios/s/app.c", ENDINGS);
    project.scenario(
        "s",
        """
        matrix: {how: [fork, plain, killed, crash, wide, sanitized, linked, none]}
        build: |
          case {{ how }} in sanitized) flag=-fsanitize=address ;; linked) flag=-static ;; *) flag= ;; esac
          cc -g $flag -o app app.c
        command: test {{ how }} = none || ./app {{ how }} || test {{ how }} != crash; test "{{ how }}$RANKSUM_WRAP" != plainenv
        env: {ASAN_OPTIONS: detect_leaks=0}
        warmup: 0
        collect: [memcheck]
        """);
    project.ranksum("run").expect(FAILED);
    assertThat(message("s[how=fork]")).startsWith("invalid write: 4 bytes at app.c:8");
    assertThat(message("s[how=plain]")).contains("exit code 1", "Findings of Memcheck", "app.c:8");
    assertThat(message("s[how=killed]")).contains("was not checked to its end");
    assertThat(message("s[how=crash]")).contains("invalid read", "app.c:13");
    assertThat(message("s[how=sanitized]")).contains("AddressSanitizer", "without -fsanitize");
    assertThat(message("s[how=linked]")).contains("without -static");
    assertThat(message("s[how=none]")).contains("no program was checked");
    if (System.getProperty("os.arch").equals("amd64")) {
      assertThat(message("s[how=wide]")).contains("AVX-512", "-march=x86-64-v3");
    }
  }

  @Test
  void aSuitesDefectIsToldOnceAndATestThatWasCheckedStaysChecked() throws IOException {
    Tools.require("ctest");
    project.write("app.c", ENDINGS);
    project.write(
        "ranksum.yaml",
        "builds:\n  app:\n    build: cmake {{ source_dir }} && cc -g -o app {{ source_dir }}/app.c\n");
    project.write(
        "CMakeLists.txt",
        """
        cmake_minimum_required(VERSION 3.22)
        project(small NONE)
        enable_testing()
        add_test(NAME sound COMMAND ./app sound)
        add_test(NAME cut COMMAND sh -c "./app both || true")
        foreach(n 1 2 3 4)
          add_test(NAME t${n} COMMAND ./app fork)
        endforeach()
        """);
    project.scenario("s", "ctest: app\nwarmup: 0\ncount_up_to: 10m\ncollect: [memcheck]");
    assertThat(project.ranksum("run").expect(REGRESSED, "likewise in 4 more").output())
        .containsOnlyOnce("4 bytes at app.c:8")
        .contains("s[test=cut]: Memcheck did not check all of it");
    project.ranksum("approve", "--except=*cut*").expect(OK, "This accepts 1 defect.");

    project.replace("scenarios/s/s.scenario.yaml", "10m", "1ms");
    project.ranksum("run", "--filter=*sound*").expect(OK, "1 passed");
    assertThat(project.metric("s[test=sound]", "memcheck", "checked").get("current").asInt())
        .isOne();
  }
}
