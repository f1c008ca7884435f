package dev.ranksum.setup.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShorteningTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      -i <iterations> : number of cycles to run | -s 8        | app -s 8 -i 10
      -i <iterations> : number of cycles to run | -i 900 -q   | app -i 10 -q
      -n, --steps=N  the number of steps        | --steps=900 | app --steps=10
      -o N  number of steps between outputs     | -q          |
      -v  prints the steps                      | -q          |
      """)
  void theOptionForStepsIsTakenFromTheHelp(String help, String given, String wanted) {
    ProgramInput problem =
        ProgramInput.example(2, List.of(given.split(" ", -1)), "README", List.of());
    assertThat(
            Shortening.STEPS.byOption(problem, help).map(cut -> cut.commandOf("app")).orElse(null))
        .isEqualTo(wanted);
  }

  @ParameterizedTest
  @CsvSource({
    "end_step=87, end_step=10",
    "'nsteps = 5000, dt = 20', 'nsteps = 10, dt = 20'",
    "max_iter: 200, max_iter: 10",
    "nsteps 5, nsteps 5",
    "max_timestep=20.5, max_timestep=20.5",
    "output_step=100, output_step=100",
    "x_cells=960, x_cells=960"
  })
  void onlyANumberOfStepsIsCutInADeck(String line, String wanted) {
    assertThat(Shortening.STEPS.cut(line)).isEqualTo(wanted);
  }

  @Test
  void theSizeIsCutInEachDimensionAndNeverRaised() {
    assertThat(Shortening.SIZE.cut("nx = 960, ny = 960, nz = 20\nxmax=100\n"))
        .isEqualTo("nx = 64, ny = 64, nz = 20\nxmax=100\n");
    String help =
        "-x N number of cells in x\n-y N number of cells in y\n-p N size of the process grid\n";
    assertThat(Shortening.SIZE.byOption(ProgramInput.BARE, help).map(cut -> cut.commandOf("app")))
        .contains("app -x 16 -y 16");
  }

  @Property(seed = "1", tries = 200)
  void theRestOfADeckStaysAsItIs(
      @ForAll @Chars({'x', '=', '1', '$', '\\', ' ', '\n', '\r'}) String rest,
      @ForAll @IntRange(min = 11, max = 999_999_999) int steps) {
    assertThat(Shortening.STEPS.cut(rest + "\nnsteps=" + steps + "\n" + rest))
        .isEqualTo(rest + "\nnsteps=10\n" + rest);
  }

  @Property(seed = "1", tries = 200)
  void aReadmesCommandIsFoundAmongAnyText(
      @ForAll @Chars({'.', '/', '`', '$', '>', '#', 'a', '=', ' ', '\n'}) String text) {
    assertThat(Examples.commandsIn(text + "\n$ A=1 mpirun -n 4 ./app -s 8 | tee log\n" + text))
        .contains(List.of("mpirun", "-n", "4", "./app", "-s", "8"));
  }
}
