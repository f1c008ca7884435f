package dev.ranksum.instrument.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ranksum.input.Source;
import dev.ranksum.instrument.valgrind.ProgramRecord;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.profile.code.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class PythonProgramTest {
  private static final ProgramRecord ABOUT =
      new ProgramRecord(List.of("program python3", "rank 0"));

  private static PythonProgram read(String text) throws IOException {
    Path file = Files.writeString(Files.createTempFile("work", ".python"), text);
    try {
      return PythonProgram.read(new Source(file, "0-1-1.python"));
    } finally {
      Files.delete(file);
    }
  }

  @Property(seed = "1", tries = 50)
  void linesAndTheProjectsCompiledCodeAddUpToTheWhole(
      @ForAll @Size(min = 1, max = 9) List<@IntRange(min = 1, max = 9_000_000) Integer> lines,
      @ForAll @IntRange(max = 100) int percentCompiled,
      @ForAll boolean isTraced)
      throws IOException {
    long whole = lines.stream().mapToLong(line -> line).sum();
    long compiled = whole * percentCompiled / 100;
    CostsByPlace machineCode = new CostsByPlace();
    machineCode.add(new Place("/work/k.so", 0, "k", "k", "k.c", 3), Counts.of(compiled, 0, 0, 0));
    machineCode.add(
        new Place("/opt/lib/libpython3.12.so", 0, "eval", "eval", "ceval.c", 9),
        Counts.of(whole - compiled, 0, 0, 0));
    StringBuilder text = new StringBuilder("without imports\n" + (isTraced ? "traced\n" : ""));
    for (int i = 0; isTraced && i < lines.size(); i++) {
      text.append("line %d 0 0 0 %d f:/a b/c:d.py\n".formatted(lines.get(i), i % 4));
    }
    CostsByPlace launch = new CostsByPlace();
    read(text.toString()).addTo(launch, machineCode, ABOUT);
    assertThat(launch.ofAllPlaces().instructions()).isEqualTo(whole);
    assertThat(new CostsByPlace().take(launch, place -> place.file().endsWith(".c")).instructions())
        .isEqualTo(compiled);
  }

  @Example
  void anInterpreterThatNeverReachedItsMainCodeHasNoCount() throws IOException {
    PythonProgram embedded = read("without imports\nstarted\n");
    assertThatThrownBy(() -> embedded.addTo(new CostsByPlace(), new CostsByPlace(), ABOUT))
        .hasMessageContaining("its work was not counted");
  }

  @Property(seed = "1", tries = 20)
  void aLineThatIsCutShortIsRefused(@ForAll @IntRange(min = 1, max = 20) int length) {
    String cut = "line 1000 0 0 0 7 relax:solver.py".substring(0, length);
    assertThatThrownBy(() -> read("without imports\n" + cut + "\n"))
        .isInstanceOf(CaseFailure.class)
        .hasMessageContaining("damaged");
  }
}
