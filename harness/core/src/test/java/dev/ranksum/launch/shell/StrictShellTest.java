package dev.ranksum.launch.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.files.Trees;
import dev.ranksum.testing.Tools;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StrictShellTest {
  private static final List<String> SHELLS = List.of("bash", "dash");

  private record Ran(int status, String output, Optional<FailedLine> line) {}

  private static Ran run(String shell, String script) throws IOException {
    Path folder = Files.createTempDirectory("strict");
    try {
      ProcessBuilder builder =
          new ProcessBuilder(Tools.require(shell).toString(), "-c", script)
              .directory(folder.toFile())
              .redirectInput(new File("/dev/null"))
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .redirectOutput(folder.resolve("out").toFile());
      builder.environment().put("RANKSUM_STARTED", folder.resolve("started").toString());
      int status = builder.start().onExit().join().exitValue();
      Optional<FailedLine> line = FailedLine.beside(folder.resolve("started"));
      return new Ran(
          line.map(FailedLine::droppedStatus).filter(code -> code != 0).orElse(status),
          Files.readString(folder.resolve("out")),
          line);
    } finally {
      Trees.discard(folder);
    }
  }

  private static Ran between(String shell, String line) throws IOException {
    return run(shell, StrictShell.script("fail() { sh -c 'exit 3'; }\n" + line + "\necho reached"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fail",
        "fail; true",
        "fail; echo $?",
        "fail; [ $? = 0 ] || echo failed",
        "fail && true",
        "true && fail && true",
        "fail || fail && true",
        "[ -d / ] && fail && true",
        "(fail; true) && true",
        "for i in 1 2; do fail && true; done",
        "case a in a|b) fail && true;; esac",
        "if true; then fail&&true; fi",
        "f() { fail; true; }; f && true",
        "fail | tee log",
        "(fail|cat)",
        "echo a | fail | cat",
        "sh -c 'seq 20; exit 3' | head -n 1",
        "x=$(fail)",
        "echo \"t = $(fail)\" >/dev/null",
        "echo `fail` >/dev/null",
        "export x=$(fail; echo 1)",
        "echo ${unset:-$(fail | cat)} >/dev/null",
        "for i in $(fail); do :; done",
        "[ \"$(fail)\" = '' ]",
        "exec echo $(fail)",
        "cat >/dev/null <<END\n$(fail)\nEND",
        "fail & true & wait",
        "fail & p=$!; true & wait $p $!"
      })
  void aFailureStopsTheText(String line) throws IOException {
    for (String shell : SHELLS) {
      Ran ran = between(shell, line);
      assertThat(ran.status()).as(shell).isEqualTo(3);
      assertThat(ran.output()).as(shell).doesNotContain("reached");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "! true",
        "sh -c 'seq 20; kill -SEGV $$' | head -n 1",
        "sh -c 'trap \"\" PIPE; yes; kill -SEGV $$' | head -n 1",
        "sh -c 'echo 1; sleep 0.1; echo 2; exit 3' | head -n 1",
        "sh -c 'kill -PIPE $$' | tee log",
        "yes | head -n 1 | fail",
        "fail |& cat",
        "while read -r x; do :; done < <(fail)",
        "f() { local x=$(fail); }; f",
        "trap 'exit 0' TERM; echo $(fail)",
        "[[ a =~ ^(a|b)$ && 1 < 2 ]] && fail && true",
        "a=(1 2); for ((i = 0; i < 2; i++)); do fail && true; done"
      })
  void bashNamesTheLine(String line) throws IOException {
    Ran ran = between("bash", line);
    assertThat(ran.status()).isNotZero();
    assertThat(ran.line().map(FailedLine::number)).contains(2);
    assertThat(ran.line().map(FailedLine::text)).contains(line);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fail || true",
        "fail | cat || true",
        "fail && true || true",
        "echo $(fail) || true",
        "echo $(fail || true)",
        "if fail && true; then :; fi",
        "if [ -n \"$(fail)\" ]; then :; fi",
        "while fail; do :; done",
        "! fail",
        "fail; test $? = 3",
        "true && fail\n[ \"$?\" -eq 3 ] || exit 1",
        "[ -f absent ] && fail",
        "command -v absent && fail",
        "[ -z \"$(grep NaN /dev/null)\" ]",
        "set +e; fail; fail && true; echo $(fail) | cat; fail | cat",
        "set +e; fail; [ \"$(echo $? | cat)\" = 3 ] || exit 1",
        "yes | head -n 1",
        "yes | cat | head -n 1 | cat && true",
        "yes | grep -q y",
        "x=$(yes | head -n 1)",
        "x=`yes | head -n 1`",
        "while :; do echo y; done | head -n 1",
        "echo a >log; tail -f log | head -n 1",
        "sleep 900 & kill $!; wait",
        "fail & wait $! || true; wait",
        "echo 'a && $(fail)' \\| \"b|c\" $((1 | 2)) # it's $(fail)",
        "cat <<'END' | cat\n$(fail) it's\nEND"
      })
  void whatIsAllowedOrCutOffGoesOn(String line) throws IOException {
    for (String shell : SHELLS) {
      Ran ran = between(shell, line);
      assertThat(ran.status()).as(shell).isZero();
      assertThat(ran.output()).as(shell).endsWith("reached\n");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(trap '' PIPE; yes) | head -n 1",
        "sh -c 'trap \"\" PIPE; yes; exit 120' 2>&1 | head -n 1",
        "trap '' PIPE; yes | cat | sed 1q",
        "trap '' PIPE; while :; do echo y; done | head -n 1",
        "mpirun() { sh -c 'trap \"\" PIPE; yes; kill -SEGV $$'; }; mpirun | head -n 1",
        "head -n 1 <(yes)",
        "f() { echo $(fail); fail && true; }; f || true",
        "echo a >f; [ \"$(<f)\" = a ]",
        "set +e; fail | cat; [ ${PIPESTATUS[0]} = 3 ] || exit 1",
        "sleep 900 & kill $(jobs -p); wait",
        "true & (true & wait); wait",
        "shopt -s lastpipe; echo a | read -r x; [ $x = a ]",
        "set -u; echo $(echo a | cat) & wait"
      })
  void bashAllowsMore(String line) throws IOException {
    Ran ran = between("bash", line);
    assertThat(ran.status()).isZero();
    assertThat(ran.output()).endsWith("reached\n");
  }

  @Test
  void aSetupStopsAtItsOwnLinesButTrustsWhatItCalls() throws IOException {
    String sloppy = "echo 'false; A=1' >env.sh\n. ./env.sh\necho $A\n";
    assertThat(run("bash", StrictShell.setup(sloppy)).output()).isEqualTo("1\n");
    Ran ran = run("bash", StrictShell.setup(sloppy + "false\necho reached"));
    assertThat(ran.output()).isEqualTo("1\n");
    assertThat(ran.line()).contains(new FailedLine(true, 4, "false", 0));
  }

  @Test
  void aMistakeIsLeftToTheShell() throws IOException {
    assertThat(Guards.addTo("a | b\nif 'c", false)).isEqualTo("a | b\nif 'c");
    assertThat(run("bash", StrictShell.script("if true; then")).status()).isEqualTo(2);
  }

  @Property(tries = 60, seed = "1")
  void withoutSetEAGuardedTextDoesWhatThePlainOneDoes(@ForAll("texts") String text)
      throws IOException {
    Ran plain = run("bash", "set -o pipefail; " + text);
    Ran guarded = run("bash", StrictShell.script("set +e; " + text));
    assertThat(guarded.output()).isEqualTo(plain.output());
    assertThat(guarded.status()).isEqualTo(plain.status());
  }

  @Property(tries = 3000, seed = "2")
  void anyTextKeepsItsLines(@ForAll("scraps") List<String> scraps) {
    String text = String.join("", scraps);
    assertThat(Guards.addTo(text, true).lines()).hasSameSizeAs(text.lines().toList());
  }

  @Provide
  Arbitrary<List<String>> scraps() {
    return Arbitraries.of(
            "a", " ", "\n", "|", "&", ";", "(", ")", "$", "`", "'", "\"", "\\", "<", "{ ", "}", "#",
            "if ", "do ", "for ", "case ", "[[ ", "]] ", "! ", "<<E\n", "E\n")
        .list()
        .ofMaxSize(12);
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.recursive(
        () -> Arbitraries.of("echo a", "false", "[ a = b ]", "echo 'b|c' $?", "! true"),
        inner ->
            Combinators.combine(
                    Arbitraries.of(
                        "%s && %s",
                        "%s ||\n%s",
                        "%s; %s",
                        "%s # it's\n%s",
                        "{ %s; } | { cat; %s; }",
                        "( %s )&&( %s )",
                        "echo \"$( %s )\"; %s",
                        "if %s; then %s; fi",
                        "for i in 1 2; do %s; done; %s",
                        "case $( %s ) in (a) :;; *) %s;; esac"),
                    inner,
                    inner)
                .as(String::format),
        3);
  }

  private static int expectingThree(String shell, String text) throws IOException {
    String whole = "fail() { sh -c 'exit 3'; }\n" + text;
    return run(shell, StrictShell.expecting(StrictShell.script(whole, 3), 3)).status();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "true && fail # last",
        "true; fail\n",
        "false || fail",
        "fail || exit $?",
        "(cd / && fail) >/dev/null",
        "true && { true; echo $(true) | fail; }",
        "fail <<END\n$(true)\nEND",
        "if true; then true; fail; else false; fi",
        "case a in a) fail ;; b) false ;; esac",
        "set +e; fail; exit $?",
        "for n in 1 2; do true; done; fail"
      })
  void anExpectedExitCodeIsThatOfTheLastCommand(String text) throws IOException {
    for (String shell : SHELLS) {
      assertThat(expectingThree(shell, text)).as(shell).isZero();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fail && fail",
        "fail; fail",
        "false || exit 3; fail",
        "(fail && fail)",
        "{ fail; fail; } >$(echo /dev/null)",
        "if true; then fail; fail; fi",
        "for n in 1 2; do fail; done",
        "fail\n)",
        "true; true"
      })
  void andOfNoOther(String text) throws IOException {
    for (String shell : SHELLS) {
      assertThat(expectingThree(shell, text)).as(shell).isNotZero();
    }
  }
}
