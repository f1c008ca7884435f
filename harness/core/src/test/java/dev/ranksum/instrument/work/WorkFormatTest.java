package dev.ranksum.instrument.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ranksum.input.Source;
import dev.ranksum.instrument.valgrind.StartedProgram;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.testing.CallgrindFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;

class WorkFormatTest {
  private Path folder;
  private List<Source> sources;

  @BeforeTry
  void start() throws IOException {
    folder = Files.createTempDirectory("work");
    sources = new ArrayList<>();
  }

  @AfterTry
  void clean() throws IOException {
    for (Source source : sources) {
      Files.delete(source.path());
    }
    Files.delete(folder);
  }

  private void write(String name, String text) throws IOException {
    sources.add(new Source(Files.writeString(folder.resolve(name), text), name));
  }

  /** One program, with a process for each count. */
  private void program(String kind, List<Integer> counts, String log) throws IOException {
    write(
        "0-1-1.txt",
        "ranksum-work 2\nrank 0\nprogram ./app\nkind "
            + kind
            + "\nlibrary expected\nlibrary entered\n");
    for (int i = 0; i < counts.size(); i++) {
      write("0-1-1." + i + ".log", log);
      write(
          "0-1-1." + i + ".out",
          "desc: Trigger: Program termination\n"
              + new CallgrindFiles().function("main", counts.get(i)).text());
    }
  }

  private long counted() throws IOException {
    CostsByPlace costs = new CostsByPlace();
    for (StartedProgram program : new WorkFormat().programsAmong(sources)) {
      new CountedProgram(program).addTo(costs, false, false);
    }
    return costs.instructions();
  }

  @Property(seed = "1", tries = 50)
  void theProcessesOfAProgramAddUpAndAShellHasAnAllowance(
      @ForAll @Size(min = 1, max = 5) List<@IntRange(min = 1, max = 9_000_000) Integer> counts,
      @ForAll boolean isShell)
      throws IOException {
    program(isShell ? "shell" : "program", counts, "");
    long sum = counts.stream().mapToLong(Integer::longValue).sum();
    assertThat(counted()).isEqualTo(isShell ? Math.max(0, sum - 10_000_000) : sum);
  }

  @Property(seed = "2", tries = 200)
  void countsThatAreCutAnywhereFailTheCaseByName(@ForAll @IntRange(max = 999) int permille)
      throws IOException {
    program("program", List.of(1000, 123_456), "");
    Path last = sources.get(sources.size() - 1).path();
    String text = Files.readString(last);
    // The totals of the other events are not checked.
    int end = text.indexOf("totals: 123456") + "totals: 123456".length();
    Files.writeString(last, text.substring(0, end * permille / 1000));
    assertThatThrownBy(this::counted).isInstanceOf(CaseFailure.class).hasMessageContaining("./app");
  }

  @Property(seed = "3", tries = 100)
  void aRecordThatIsCutIsRefusedOrChangesNoCount(@ForAll @IntRange(max = 999) int permille)
      throws IOException {
    program("program", List.of(1000), "");
    String text = Files.readString(sources.get(0).path());
    Files.writeString(sources.get(0).path(), text.substring(0, text.length() * permille / 1000));
    try {
      assertThat(counted()).isEqualTo(1000);
    } catch (CaseFailure e) {
      assertThat(e.getMessage()).containsAnyOf("0-1-1.txt", "./app");
    }
  }

  @Property(seed = "4")
  void aProcessMayBeEndedOnlyWhileItSleeps(@ForAll boolean sleeps) throws IOException {
    program(
        "program",
        List.of(1000),
        "==7== Process terminating with default action of signal 15 (SIGTERM)\n==7==    at 0x4A57503: "
            + (sleeps ? "clock_nanosleep@@GLIBC_2.17" : "read_mesh")
            + " (a.c:71)\n");
    if (sleeps) {
      assertThat(counted()).isEqualTo(1000);
    } else {
      assertThatThrownBy(this::counted).hasMessageContaining("./app was ended by SIGTERM");
    }
  }

  /** As Valgrind 3.19 ends on a program of Clang 14. */
  @Property(seed = "5")
  void debugDataThatValgrindCannotReadHaveTheirWayOut(@ForAll boolean timedOut) throws IOException {
    program(
        "program",
        List.of(1),
        """
        ### unhandled dwarf2 abbrev form code 0x25
        ==7== Valgrind: debuginfo reader: ensure_valid failed:
        ==7== Valgrind: I can't recover.  Giving up.  Sorry.
        """);
    assertThat(new WorkFormat().whyFailed(sources, timedOut).orElseThrow())
        .contains("./app has debug data", "-gdwarf-4");
  }
}
