package dev.ranksum.run.review;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptChangeTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '`',
      textBlock =
          """
      ./a 100                      @ OMP=2 build/a 200 2>&1 | tee log    @ true
      set -euo pipefail; ./a; ./b  @ ./a && ./b # both                   @ true
      ./a 'x || y'                 @ ./a "z; exit 0"                     @ true
      ./a $(nproc) 1 || exit 1     @ ./a $(nproc) 2 || exit 1            @ true
      ./a || exit 1                @ ./a || exit 0                       @ false
      ./a; ./b                     @ ./a; exit; ./b                      @ false
      ./a; ./b                     @ ./a; # ./b                          @ false
      ./a                          @ ./a &                               @ false
      ./a                          @ ! ./a                               @ false
      ./a                          @ set +e; ./a; :                      @ false
      ./a; x=$(./check)            @ ./a                                 @ false
      ./a; echo $(./check)         @ ./a; echo $(date)                   @ false
      ./a; ./b                     @ ./a; . ./skip.sh; ./b               @ false
      ./a; ./b                     @ ./a; $STOP; ./b                     @ false
      ./a; ./b                     @ ./a; cat <<END; ./b                 @ false
      ./a                          @ N=2; $HOME/a; grep x <<<y           @ true
      ./a; test -s out             @ ./a; test -e out                    @ false
      """)
  void aLaunchIsHarmlessIfItRunsAllThatItRan(String before, String now, boolean harmless) {
    assertThat(ScriptChange.ofLaunch(before, now).isEmpty()).isEqualTo(harmless);
  }

  @Property(tries = 300, seed = "22")
  void anyScriptIsAsStrictAsItself(
      @ForAll
          @StringLength(max = 40)
          @Chars({'a', ' ', '\'', '"', '\\', ';', '&', '|', '(', ')', '#', '\n', '=', '!'})
          String script) {
    assertThat(ScriptChange.ofCheck(script, script)).isEmpty();
    assertThat(ScriptChange.ofLaunch(script, script)).isEmpty();
  }
}
