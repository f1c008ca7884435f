package dev.ranksum.input.table;

import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.ranksum.field.read.Loaded;
import dev.ranksum.field.read.table.TableReader;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.testing.Rows;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The formats csv, table and field read a table alike. */
class TextTableTest {
  private static final List<String> SEPARATORS = List.of(",", ";", "\t", "|");
  private static final List<String> NAMES =
      List.of("halo", "a b", "#2 halo", "#3", "% idle", "@x", "!y", "// z", "loop # 2", "a,b;c|d");

  private static Rows csv(String text) throws IOException {
    return Rows.of(text, "format=csv");
  }

  private static Rows table(String text, String separator) throws IOException {
    return Rows.of(
        text,
        "format=table",
        "start=^region",
        "end=^#end",
        "separator=" + separator.replace("|", "\\|").replace("\t", "\\t"));
  }

  private static List<Double> field(String text) throws IOException {
    Path file = Files.writeString(Files.createTempFile("table", ".txt"), text);
    try {
      return Loaded.from(new TableReader(), file).get("time").values();
    } catch (CaseFailure refusal) {
      throw new CaseFailure(refusal.getMessage() + "\n" + text, refusal);
    } finally {
      Files.delete(file);
    }
  }

  private static <T> T any(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  @Property(seed = "1", tries = 200)
  void everyFormatReadsEveryRow(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    String separator = any(SEPARATORS, random);
    boolean commas = !separator.equals(",") && random.nextBoolean();
    List<String> between = List.of("", "", "\n", separator + "\n", "-----\n", "# a remark\n");
    StringBuilder text =
        new StringBuilder(any(List.of("", "Results\n\n", "# made today\n"), random));
    text.append("region").append(separator).append("time\n");
    Map<String, Double> expected = new LinkedHashMap<>();
    for (int row = 0, rows = 1 + random.nextInt(5); row < rows; row++) {
      String name = any(NAMES, random) + row;
      double time = random.nextInt(100) + 0.25;
      expected.put(name + "|||time", time);
      text.append(name.contains(",") || random.nextInt(4) == 0 ? '"' + name + '"' : name)
          .append(separator)
          .append(Double.toString(time).replace('.', commas ? ',' : '.'))
          .append('\n')
          .append(any(between, random));
    }
    String whole = text + "#end\n";
    assertThat(csv(whole).values).as(whole).isEqualTo(expected);
    // In a printed table, all rows may start with a mark. A line with no numbers is then damage.
    String printed =
        expected.keySet().iterator().next().matches("\\w.*")
            ? whole
            : whole.replace("# a remark\n", "");
    assertThat(table(printed, separator).values).as(printed).isEqualTo(expected);
    assertThat(field(whole)).as(whole).containsExactlyElementsOf(expected.values());
  }

  @Property(seed = "2", tries = 200)
  void aLineWithAValueIsReadOrNamedOrRefused(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    String separator = any(SEPARATORS, random);
    String odd =
        any(List.of("", "#", "# ", "## ", "%", "% ", "!", "//", "@ ", "  # ", "\"#"), random)
            + any(List.of("odd", "7 odd"), random)
            + (separator + "77").repeat(1 + random.nextInt(2));
    List<String> lines = new ArrayList<>(List.of("a" + separator + "1", "b" + separator + "2"));
    lines.add(random.nextInt(3), odd);
    String text = "region" + separator + "time\n" + String.join("\n", lines) + "\n#end\n";
    for (String format : List.of("csv", "table", "field")) {
      try {
        Rows rows =
            format.equals("table") ? table(text, separator) : Rows.of(text, "format=" + format);
        assertThat(rows.values.containsValue(77.0) || !rows.leftOut.isEmpty())
            .as("%s reads or names the line in%n%s", format, text)
            .isTrue();
      } catch (CaseFailure refusal) {
        assertThat(refusal).hasMessageFindingMatch("\\.txt:\\d+: ");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "field"})
  void aCommentWithTheFormOfARowIsNamed(String format, @TempDir Path folder) throws IOException {
    Sandbox project = new Sandbox(folder);
    project.write("t.csv", "region,time\nhalo,2\n# old,9\n# only words\n");
    assertThat(project.ranksum("show", "t.csv", "--format", format).expect(OK).output())
        .contains("left out of " + format + ": the comment \"# old ...\".");
  }

  @Test
  void aRowThatIsCommentedOutAmongNumbersIsNoLabel() throws IOException {
    String text = "rank,time\n0,1\n#1,5\n1,2\n";
    assertThat(csv(text).values)
        .containsOnly(entry("main||0|time", 1.0), entry("main||1|time", 2.0));
    assertThat(field(text)).containsExactly(1.0, 2.0);
  }

  @Test
  void manyRowsThatStartLikeCommentsAreAllReadOrRefused() throws IOException {
    String rows =
        IntStream.range(0, 500).mapToObj(i -> "#" + i + ",1\n").collect(Collectors.joining());
    assertThat(csv("region,time\n" + rows).values).hasSize(500);
    assertThat(Rows.of("stage,time\n" + rows, "format=csv", "values=time", "matches=sum").values)
        .containsOnly(entry("main|||time", 500.0));
    assertThatThrownBy(() -> field("region,time\n" + rows + "a,1\n"))
        .hasMessageContaining("more than 200 lines start as comments");
  }

  @Test
  void commasThatMayStandBetweenThousandsAreRefusedOrNamed() throws IOException {
    assertThatThrownBy(() -> csv("region\ttime\na\t1,250\n")).hasMessageContaining(":2: the comma");
    assertThatThrownBy(() -> csv("region;time\na;1,5\nb;1.250\n"))
        .hasMessageContaining("line 3 has");
    assertThatThrownBy(() -> csv("region;calls\na;1,001\n")).hasMessageContaining("decimal_mark");
    assertThat(csv("region;time\na;1,250\n").notes)
        .singleElement()
        .asString()
        .contains("thousands");
    assertThat(csv("region;time\na;1,250\nb;0,5\n").notes).isEmpty();
    assertThat(Rows.of("region;time\na;1,250\n", "format=csv", "decimal_mark=.").values)
        .containsValue(1250.0);
  }

  @Test
  void otherOutputAboveTheHeaderIsNoTable() throws IOException {
    Rows rows = csv("Reading \"mesh\n*****\nHello, world\n#ranks,4\nregion,time\na,1\n");
    assertThat(rows.values).containsOnly(entry("a|||time", 1.0));
    assertThat(rows.leftOut).containsExactly("the line \"#ranks ...\" above the header");
  }

  @Test
  void aHeaderThatComesAgainInAnotherUnitIsRefused() {
    assertThatThrownBy(() -> csv("region,time (s)\na,1\nregion,time (ms)\nb,1000\n"))
        .hasMessageContaining(":3:");
  }

  @Test
  void aPrintedTableWhoseRowsAllStartLikeCommentsStillRefusesADamagedOne() {
    assertThatThrownBy(() -> table("region,time\n# a,1\n# b\n#end\n", ","))
        .hasMessageContaining("has 1 cell");
  }
}
