package dev.ranksum.run.review;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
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
      ./a                          @ N=2; $HOME/a; grep x <<<y           @ true
      ./a; test -s out             @ ./a; test -e out                    @ false
      C=./check; ./a; $C           @ C=true; ./a; $C                     @ false
      C=./check; D=$C; $D          @ C=true; D=$C; $D                    @ false
      C=./check; sh -c "$C"        @ C=./check; export C=:; sh -c "$C"   @ false
      C=./check; N=1; $C; ./a $N   @ C=./check; N=2; $C; ./a $N          @ true
      ./a; ./b || true             @ ./a && ./b || true                  @ false
      ./a || exit 1                @ ./a || true; exit 1                 @ false
      ./a; ./b                     @ ./a; "exit"; ./b                    @ false
      ./a                          @ test -e x && ./a                    @ false
      for n in 1 2; do ./a; done   @ for n in 1 2; do ./a $n; done; ./b  @ true
      """)
  void aLaunchIsHarmlessIfItRunsAllThatItRan(String before, String now, boolean harmless) {
    assertThat(ScriptChange.ofLaunch(before).to(ScriptChange.ofLaunch(now)).isEmpty())
        .isEqualTo(harmless);
  }

  @Test
  void aHereDocumentIsPartOfItsCheck() {
    String check = "python3 - <<END\nassert 1 < 2\nEND\n";
    ScriptChange before = ScriptChange.ofCheck(check);
    assertThat(before.to(ScriptChange.ofCheck(check + "./more"))).isEmpty();
    assertThat(before.to(ScriptChange.ofCheck(check.replace("2", "3")))).isPresent();
    assertThat(before.to(ScriptChange.ofCheck("cat <<END\n" + check))).isPresent();
  }

  @Property(tries = 300, seed = "22")
  void anyScriptIsAsStrictAsItself(
      @ForAll
          @StringLength(max = 40)
          @Chars({'a', ' ', '\'', '"', '\\', ';', '&', '|', '(', ')', '#', '\n', '=', '!'})
          String script) {
    assertThat(ScriptChange.ofCheck(script).to(ScriptChange.ofCheck(script))).isEmpty();
    assertThat(ScriptChange.ofLaunch(script).to(ScriptChange.ofLaunch(script))).isEmpty();
  }
}
