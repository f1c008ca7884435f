package dev.ranksum.scenario.template;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShellSpliceTest {
  @Provide
  Arbitrary<String> values() {
    return Arbitraries.of(
            "a",
            " ",
            "'",
            "\"",
            "$(echo ran)",
            "`echo ran`",
            "\\",
            "$HOME",
            "*",
            ";",
            "#",
            "../",
            "!",
            "\t",
            ")")
        .list()
        .ofMinSize(1)
        .ofMaxSize(5)
        .map(parts -> String.join("", parts));
  }

  @Provide
  Arbitrary<String> commands() {
    return Arbitraries.of(
        "printf %s @",
        "printf %s '@'",
        "printf %s \"@\"",
        "# don't\nprintf %s @",
        "x=@; printf %s \"$x\"",
        "printf %s \"$(printf %s @)\"",
        "a=\"it's\"; : ${#a}; printf %s @",
        "(cat <<END\n@\nEND\n) | tr -d '\\n'",
        "(cat <<'END'\n@\nEND\n) | tr -d '\\n'",
        ": <<END\nit's\nEND\nprintf %s @");
  }

  @Property(seed = "1")
  void aValueStaysTextWhereverItStands(
      @ForAll("commands") String command, @ForAll("values") String value) throws Exception {
    String[] around = command.split("@", -1);
    Process shell =
        new ProcessBuilder("sh", "-c", ShellSplice.of(List.of(around[0], value, around[1])))
            .redirectErrorStream(true)
            .start();
    assertThat(new String(shell.getInputStream().readAllBytes(), UTF_8)).isEqualTo(value);
  }

  @ParameterizedTest
  @ValueSource(strings = {"echo `echo ", "echo $(( ", "echo ${x:-", "echo \\", "echo $"})
  void aPlaceWithNoSafeQuotingIsRefused(String before) {
    assertThatThrownBy(() -> ShellSplice.of(List.of(before, "$(x)", "")))
        .hasMessageContaining("env");
  }
}
