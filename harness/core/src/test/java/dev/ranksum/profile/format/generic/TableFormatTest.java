package dev.ranksum.profile.format.generic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.testing.Rows;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableFormatTest {
  private static final String TIMERS =
      """
      grid = 64
      Timer            Calls   Time (ms)   Share
      ------------------------------------------
      halo exchange       40       12.50     20%
      level 2             10       50.00     80%
      ------------------------------------------
      done
      """;

  private static Rows read(String text, String... settings) throws IOException {
    return Rows.of(
        text,
        Stream.concat(Stream.of("format=table", "start=^\\W*Timer"), Stream.of(settings))
            .toArray(String[]::new));
  }

  @Test
  void theHeaderNamesTheColumnsAndTheirUnits() throws IOException {
    Rows rows =
        read(
            TIMERS.replace("\n", "  \n"),
            "end=^-+$",
            "context=grid = (?<grid>\\d+)",
            "ungated=share");
    assertThat(rows.values)
        .hasSize(6)
        .containsEntry("halo exchange|grid=64||time", 0.0125)
        .containsEntry("level 2|grid=64||calls", 10.0);
    assertThat(rows.measures.get("level 2|grid=64||calls").kind()).isEqualTo(Kind.EXACT);
    assertThat(rows.measures.get("level 2|grid=64||share").gate()).isEqualTo(Gate.WHEN_NAMED);
  }

  @Property(seed = "1", tries = 150)
  void anyWayToPartCellsGivesTheSameValues(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    String gap = List.of(" ", "   ", "\t", " | ").get(random.nextInt(4));
    boolean unitInCell = random.nextBoolean();
    StringBuilder text =
        new StringBuilder(String.join(gap, "Timer", "rank", unitInCell ? "time" : "time [us]"));
    Map<String, Double> expected = new HashMap<>();
    for (int row = 0; row < 4; row++) {
      String name = List.of("solve", "3D-FFT", "wait for halo", "I/O").get(row);
      int rank = random.nextInt(9);
      String time = random.nextInt(1_000) + "." + random.nextInt(100);
      expected.put(name + "||" + rank + "|time", Double.parseDouble(time + "e-6"));
      text.append('\n').append(String.join(gap, name, "" + rank, unitInCell ? time + " us" : time));
    }
    assertThat(read(text + "\n").values).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Timer time~a 1~b~                   | end=^done            | the row "b" has 1 cell
      Timer time~a 1~b 2 3~               | unit=s               | has 3 cells
      Timer time~a 1~b FAILED~            | unit=s               | :3:
      Timer time~a nan~                   | unit=s               | not finite
      Timer time~a ******~                | unit=s               | too wide
      Timer time~a 1,500~                 | unit=s               | decimal_mark
      Timer time~a 1.2                    | unit=s               | may be cut short
      Timer time~a 1~                     | end=^done            | has not reached its end
      Timer time~done~                    | end=^done            | has no row
      Timer time~a 1~~Timer time~a 2~     | unit=s               | more than once
      Timer time~(name)  (ms)~a 1~        | unit=s               | does not name each cell
      Timer time time~a 1 2~              | unit=s               | two columns are called
      Timer time~a 1~                     | values=tine          | no column is called "tine"
      Timer~wait for 1 2~                 | columns=region,-,time,- | has 3 cells
      nothing~                            | unit=s               | no line matches
      """)
  void whatDoesNotFitIsRefused(String text, String setting, String told) {
    assertThatThrownBy(() -> read(text.replace('~', '\n'), setting))
        .isInstanceOf(CaseFailure.class)
        .hasMessageContaining(told);
  }

  @Test
  void rowsThatAreLeftOutAreNamed() throws IOException {
    assertThat(read("Timer time\na 1\n\nb 2\n").notes)
        .singleElement()
        .asString()
        .contains("\"b ...\"");
    assertThat(read("Timer time\na 1\nb 2\n", "rows=^a").leftOut)
        .singleElement()
        .asString()
        .contains("\"b ...\"");
  }

  @Test
  void aTotalIsNoRegionUnlessItIsAskedFor() throws IOException {
    String table = "Timer time\na 1\nTotal energy 2\nTotal 3\n";
    assertThat(read(table).values).containsOnlyKeys("a|||time", "Total energy|||time");
    assertThat(read(table, "totals=true").values).containsKey("Total|||time");
  }

  @Test
  void numberingIsSuggestedOnlyWhereItHelps() {
    assertThatThrownBy(() -> read("Timer time\na 1\n\nTimer time\na 2\n"))
        .hasMessageContaining("numbered: true");
    assertThatThrownBy(() -> Rows.of("t 1\nt 2\n", "format=regex", "pattern=t (?<value>\\S+)"))
        .hasMessageContaining("numbered: true");
    assertThatThrownBy(() -> read("Timer time\na 1\na 2\n"))
        .hasMessageContaining("more than once")
        .hasMessageNotContaining("numbered");
    assertThatThrownBy(() -> Rows.of("region,time\na,1\na,2\n", "format=csv"))
        .hasMessageContaining("more than once")
        .hasMessageNotContaining("numbered");
  }

  @Test
  void aTableThatComesAgainIsNumberedOrReduced() throws IOException {
    String twice = "Timer time\na 1\n\nTimer time\na 2\n";
    assertThat(read(twice, "numbered=true").values)
        .isEqualTo(Map.of("a|||time", 1.0, "a|run=2||time", 2.0));
    assertThat(read(twice, "matches=sum").values).isEqualTo(Map.of("a|||time", 3.0));
  }
}
