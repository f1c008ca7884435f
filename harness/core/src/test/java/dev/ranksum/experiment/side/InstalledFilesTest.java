package dev.ranksum.experiment.side;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InstalledFilesTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '^',
      textBlock =
          """
      solver -n 3 deck                            => solver
      N=1 ./a.out in | tee log && "$HOME/bin/x" y => ./a.out tee $HOME/bin/x
      mpirun -np 2 lmp -in melt.in                => mpirun 2 lmp melt.in
      ocean : -n 4 atmosphere deck                => ocean atmosphere
      if true; then exec solver; fi               => true solver fi
      echo $(cat /data/deck)                      => echo cat
      ${X:-$(touch x)} a                          => touch
      """)
  void theWordsThatMayStartAProgramAreFoundAndNoneCanRunCode(String command, String words) {
    assertThat(String.join(" ", InstalledFiles.programsIn(command))).isEqualTo(words);
  }
}
