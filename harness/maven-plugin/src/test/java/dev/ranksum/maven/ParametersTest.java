package dev.ranksum.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.cli.Ranksum;
import dev.ranksum.run.plan.DeclaredOption;
import dev.ranksum.run.plan.OptionTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the goals' parameters, as Maven reads them from plugin.xml, to the commands' options. */
class ParametersTest {
  @Test
  void verifyHasTheOptionTableAndItsOwnThreeParameters() throws IOException {
    assertThat(properties("verify"))
        .containsExactlyInAnyOrderElementsOf(
            Stream.concat(
                    OptionTable.all().stream().map(DeclaredOption::property),
                    Stream.of("ranksum.root", "ranksum.paths", "ranksum.skip"))
                .toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"approve", "resume"})
  void eachOptionHasAProperty(String command) throws IOException {
    StringWriter help = new StringWriter();
    Ranksum.execute(List.of(command, "--help"), new PrintWriter(help), new PrintWriter(help));
    assertThat(
            Pattern.compile("(?m)^ {6}(--[a-z-]+)")
                .matcher(help.toString())
                .results()
                .map(option -> DeclaredOption.propertyOf(option.group(1))))
        .isNotEmpty()
        .isSubsetOf(properties(command));
  }

  @Test
  void exactlyThePropertiesOfTheGoalsAreKnown() throws IOException {
    Set<String> all = new HashSet<>();
    for (String goal : List.of("verify", "approve", "resume")) {
      all.addAll(properties(goal));
    }
    assertThat(GoalProperties.known()).containsExactlyInAnyOrderElementsOf(all);
    assertThat(GoalProperties.warnings(Set.of("ranksum.reason", "ranksum.version", "skipTests")))
        .isEmpty();
  }

  @Test
  void aCommaWithinTheBracketsOfAnIdSeparatesNothing() {
    assertThat(RanksumMojo.values("*,ranks=4], a,s[n=1,test=t[x,y],z[2]]"))
        .containsExactly("*,ranks=4]", "a", "s[n=1,test=t[x,y],z[2]]");
  }

  /** The properties of a goal that set a parameter of the same name. */
  private static List<String> properties(String goal) throws IOException {
    String descriptor =
        Files.readString(Path.of("target/classes/META-INF/maven/plugin.xml"))
            .replaceFirst("(?s).*?<goal>" + goal + "</goal>(.*?)</mojo>.*", "$1");
    return Pattern.compile("\\$\\{(ranksum\\.(\\w+))}</\\2>")
        .matcher(descriptor)
        .results()
        .map(parameter -> parameter.group(1))
        .toList();
  }
}
