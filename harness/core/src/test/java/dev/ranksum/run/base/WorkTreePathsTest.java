package dev.ranksum.run.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkTreePathsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      /w/p/bin/app 3                             | /w/p/bin/app
      $CI_DIR/bin/app                            | /w/bin/app
      sh "${CI_DIR}"/run.sh                      | /w/run.sh
      cd $CI_DIR; make                           | /w
      $(git rev-parse --show-toplevel)/bin/app   | /w/bin/app
      $PWD/app $OTHER/app /wx/app $UNSET/app     |
      """)
  void findsWhatLiesInTheWorkTree(String command, String expected) {
    assertThat(
            WorkTreePaths.in(
                command,
                List.of(Path.of("/w/p"), Path.of("/w")),
                Map.of("CI_DIR", "/w", "PWD", "/w", "OTHER", "/opt")))
        .isEqualTo(expected == null ? List.of() : List.of(Path.of(expected)));
  }
}
