package dev.ranksum.profile.format.generic;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.ranksum.input.Lines;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.Better;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.testing.Rows;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GenericFormatsTest {
  private static final String ANY_VALUE = "pattern== (?<value>\\S+)";

  @ParameterizedTest
  @CsvSource({
    "1.5D-3,0.0015,0.0001",
    "-2.50d+02,-250,1",
    "1.0-100,1e-100,1e-101",
    "10.,10,1",
    ".5,0.5,0.1",
    "1.E+04,10000,10000"
  })
  void fortranNumbersKeepTheirResolution(String text, double value, double resolution)
      throws IOException {
    Rows rows = Rows.of("t = " + text + "\n", "format=regex", ANY_VALUE);
    assertThat(rows.get("main|||time")).isEqualTo(value);
    assertThat(rows.resolutions).containsValue(resolution);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "NaN|not finite",
        "-inf|not finite",
        "1e999|not finite",
        "*****|too wide",
        "1,234|decimal_mark",
        "fast|not a number"
      })
  void whatIsNoNumberFailsWithItsLine(String text, String cause) {
    assertThatThrownBy(() -> Rows.of("\nt = " + text, "format=regex", ANY_VALUE))
        .isInstanceOf(CaseFailure.class)
        .hasMessageContainingAll(":2:", cause);
  }

  @Test
  void namedGroupsGiveRegionRankAndLabels() throws IOException {
    Rows rows =
        Rows.of(
            "\u001b[1m1 halo 64: 3 ms\u001b[0m\r\n0 halo 64: 1.5 ms\r\n",
            "format=regex",
            "pattern=^(?<rank>\\d+) (?<region>\\w+) (?<size>\\d+): (?<value>\\S+) (?<unit>\\w+)$");
    assertThat(rows.values)
        .containsExactly(entry("halo|size=64|0|time", 0.0015), entry("halo|size=64|1|time", 0.003));
  }

  @ParameterizedTest
  @CsvSource({"first,2", "last,3", "sum,12", "max,7", "min,2", "mean,4"})
  void severalMatchesNeedARule(String rule, double value) throws IOException {
    String text = "t = 2\nt = 7\nt = 3\n";
    assertThatThrownBy(() -> Rows.of(text, "format=regex", ANY_VALUE))
        .hasMessageContainingAll(":2:", "matches: first");
    assertThat(Rows.of(text, "format=regex", ANY_VALUE, "matches=" + rule).get("main|||time"))
        .isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "sent 1,234,567|sent (?<value>\\d+)",
        "took 12.5 s|took.*(?<value>\\d+\\.\\d+) s",
        "res -1.5e-3|res.*?(?<value>[0-9.]+e-\\d+)",
        "time 01:30|time (?<value>[\\d.]+)"
      })
  void partOfANumberIsNotTaken(String line, String pattern) {
    assertThatThrownBy(() -> Rows.of(line, "format=regex", "pattern=" + pattern))
        .hasMessageContaining("out of the number");
  }

  @Test
  void unitsAndCommentsInATableAreNotMisread() throws IOException {
    assertThat(Rows.of("region,calls,time\n# old,9,9\na,10,5\n", "format=csv", "unit=ms").values)
        .containsOnly(entry("a|||calls", 10.0), entry("a|||time", 0.005));
    assertThat(Rows.of("size,latency\nB,us\n8,2\n", "format=csv", "labels=size").values)
        .containsOnly(entry("main|size=8||latency", 2e-6));
    assertThat(Rows.of("time (min),time (max)\n8,9\n", "format=csv").values)
        .containsOnly(entry("main|||time (min)", 8.0), entry("main|||time (max)", 9.0));
  }

  @Test
  void nestedJsonInheritsWhoseItIs() throws IOException {
    Rows rows =
        Rows.of(
            "{\"solve\": {\"time\": \"2\", \"time_unit\": \"ms\"}, \"rank\": 1, \"host\": \"nancy\"}\n{\"region\": \"b\", \"time\": [5, 7]}",
            "format=json",
            "matches=max");
    assertThat(rows.values).containsOnly(entry("solve||1|time", 0.002), entry("b|||time", 7.0));
  }

  @Test
  void whatWouldBeMisreadIsRefused() {
    assertThatThrownBy(() -> Rows.of("r = 1.5e-9", "format=regex", "pattern== (?<value>[0-9.]+)"))
        .hasMessageContaining("out of the number \"1.5e-9\"");
    assertThatThrownBy(
            () -> Rows.of("sum = 18446744073709551557", "format=regex", ANY_VALUE, "kind=result"))
        .hasMessageContaining("15 of its digits");
    assertThatThrownBy(
            () -> Rows.of("a".repeat(100_000), "format=regex", "pattern=(?<value>\\S+) s"))
        .hasMessageContaining("takes too long");
    assertThatThrownBy(() -> Rows.of("a".repeat(Lines.LONGEST + 1), "format=regex", ANY_VALUE))
        .hasMessageContaining("longer than 8 MB");
  }

  @Property(seed = "1")
  void aTableReadsTheSameHoweverItWasSaved(
      @ForAll @Size(min = 1, max = 6) List<@IntRange(min = 0, max = 99999) Integer> times,
      @ForAll @IntRange(max = 3) int separator,
      @ForAll boolean windows,
      @ForAll boolean title,
      @ForAll boolean quoted,
      @ForAll boolean upper)
      throws IOException {
    String by = ",;\t|".substring(separator, separator + 1);
    Function<List<String>, String> row =
        cells ->
            cells.stream().map(cell -> quoted ? '"' + cell + '"' : cell).collect(joining(by))
                + (windows ? "\r\n" : "\n");
    StringBuilder text = new StringBuilder(windows ? "\uFEFF" : "");
    text.append(
        title
            ? row.apply(List.of("Timings of 2024", "", "")) + row.apply(List.of("", "", ""))
            : "");
    text.append(
        row.apply(
            upper
                ? List.of("Region", "SIZE", "Time (ms)")
                : List.of("region", "size", "time (ms)")));
    Map<String, Double> expected = new HashMap<>();
    for (int i = 0; i < times.size(); i++) {
      text.append(row.apply(List.of("halo x", "" + i, "" + times.get(i))))
          .append(title ? "\n" : "");
      expected.put("halo x|size=" + i + "||time", times.get(i) / 1000.0);
    }
    assertThat(Rows.of(text.toString(), "format=csv", "labels=size").values).isEqualTo(expected);
  }

  @Test
  void aTableWithNoKnownColumnIsFoundBeneathChatter() throws IOException {
    Rows rows =
        Rows.of("starting up, please wait\nsolve;setup\n1,5;2\n", "format=csv", "decimal_mark=,");
    assertThat(rows.values).containsOnly(entry("main|||solve", 1.5), entry("main|||setup", 2.0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "region,time/a,1/b|:3: the row has 1 cell",
        "region,time/a,1,5|the row has 3 cells",
        "region,time/a,|which is not a number",
        "region;calls/a;1,500|decimal_mark",
        "region,time|there is no table",
        "region,time,Time/a,1,2|two fields",
        "name,time/a,1|region_from"
      })
  void aDamagedTableIsRefused(String lines, String cause) {
    assertThatThrownBy(() -> Rows.of(lines.replace('/', '\n'), "format=csv"))
        .isInstanceOf(CaseFailure.class)
        .hasMessageContaining(cause);
  }

  @Test
  void jsonIsReadAsNestedObjectsOrAsRecords() throws IOException {
    Rows nested =
        Rows.of(
            "[node1:77] chatter\n{\"host\": \"a}\",\n \"solver\": {\"time\": 1.5, \"halo\": {\"calls\": 40}}}\ndone\n",
            "format=json");
    assertThat(nested.values)
        .containsOnly(entry("solver|||time", 1.5), entry("solver/halo|||calls", 40.0));
    assertThat(nested.measures.get("solver/halo|||calls").kind()).isEqualTo(Kind.EXACT);
    Rows records =
        Rows.of(
            "{\"context\": {\"cpus\": 2}, \"runs\": [{\"name\": \"a\", \"n\": 8, \"rate\": 2.5}]}",
            "format=json",
            "path=/runs",
            "region_from=name",
            "labels=n",
            "unit=GB/s");
    assertThat(records.values).containsOnly(entry("a|n=8||rate", 2.5e9));
    assertThat(records.measures.get("a|n=8||rate").better()).isEqualTo(Better.HIGHER);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"time\": NaN}|not finite",
        "{\"a\": 1, \"time\": null}|not a number",
        "{\"time\": 1|not valid JSON",
        "{\"time\": 1, \"time\": 2}|Duplicate",
        "nothing|no JSON object"
      })
  void damagedJsonIsRefused(String text, String cause) {
    assertThatThrownBy(() -> Rows.of(text, "format=json"))
        .isInstanceOf(CaseFailure.class)
        .hasMessageContaining(cause);
  }
}
