package dev.ranksum.field.read.table;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ranksum.field.array.Cells;
import dev.ranksum.field.read.Loaded;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.field.CellType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableReaderTest {
  private static Map<String, Loaded> read(String text) throws IOException {
    Path file = Files.writeString(Files.createTempFile("table", ".txt"), text);
    try {
      return Loaded.from(new TableReader(), file);
    } finally {
      Files.delete(file);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "t,e\n1,2.5\n2,-0.125",
        "\uFEFFt, e\r\n\r\n1, 2.5\r\n,\r\n2, -0.125\r\n",
        "t;e\n1;2,5\n2;-0,125\n",
        "t\te\n1\t2,5\n2\t-0,125\n",
        "t\te\n1\t\t2.5\n2\t\t-0.125\n",
        "t e\n1\t2.5\n2 \t-0.125\n",
        "t e\n1 2,5\n2 -0,125\n",
        "\"t\",\"e\"\n\"1\",\"2,5\"\n\"2\",\"-0,125\"\n",
        "\"t\" \"e\"\n1 2.5\n2 -0.125\n",
        "t,e,\n1,2.5,\n2,-0.125,\n",
        "| t | e |\n|---|--:|\n| 1 | 2.5 |\n| 2 | -0.125 |\n",
        "Heat equation\n\n  t   e\n ------\n  1   0.25D+01\n  2  -.1250E+00\n",
        "# made 2024-01-02 with 4 ranks\n# t e\n1 2.5 # first\n# restart at 2\n2 -0.125\n",
        "#t,e\n1,2.5\n2,-0.125\n",
        "% t e\n% [s] [J]\n1 2.5\n2 -0.125\n",
        "t,e\n(s),(J)\n# a, b\n1,2.5\nt,e\n2,-0.125\n"
      })
  void aTableIsTheSameHoweverItIsWritten(String text) throws IOException {
    Map<String, Loaded> table = read(text);
    assertThat(table).containsOnlyKeys("t", "e");
    assertThat(table.get("t").values()).containsExactly(1.0, 2.0);
    assertThat(table.get("e").values()).containsExactly(2.5, -0.125);
    assertThat(table.get("e").shape()).isEqualTo("[row=2]");
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        Arguments.of("a b\n1 2\n3", ":3: the row has 1 cell"),
        Arguments.of("100 200\n1 2 3\n4 5 6\n", ":2: the row has 3 cells"),
        Arguments.of("a b\n1 2\nSegmentation fault at 0\n", ":3: the row has 4 cells"),
        Arguments.of("a,b,c\n1,2\n3,4\n", ":2: the row has 2 cells, which the header"),
        Arguments.of("a,b\n1,2\n\"3,4\n", ":3: a quote is not closed"),
        Arguments.of("a b\n1 ******\n2 3\n", ":2: \"******\" in \"b\" is how Fortran"),
        Arguments.of("1 2\n1.0-2.0 3\n", ":2: \"1.0-2.0\" in \"column 0\""),
        Arguments.of("a,b\n1,2\n#DIV/0!,3\n", ":3: \"#DIV/0!\""),
        Arguments.of("a,b\n1,2.5 s\n2,3.5 s\n", ":2: \"2.5 s\""),
        Arguments.of("a,b\n1,2\n2,1e999\n", ":3: \"1e999\""),
        Arguments.of(
            "a\n1\n18446744073709551616\n", ":3: \"18446744073709551616\" in \"a\" has more"),
        Arguments.of("a\tb\n1\t1,234\n", ":2: the comma in \"1,234\""),
        Arguments.of("a;b\n1.234;5,5\n", ":2: the comma in \"5,5\""),
        Arguments.of("a;b\nx;1\ny;1 250\nz;2\n", ":3: \"1 250\""),
        Arguments.of("a,b\n", ":1: there is no table"),
        Arguments.of("1 ".repeat(60_000), ":1: the row has more than 50,000 cells"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("faults")
  void whatIsUnclearIsRefusedWithItsLine(String text, String message) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(CaseFailure.class)
        .hasMessageContaining(".txt" + message);
  }

  @Test
  void withoutAHeaderItIsOneArray() throws IOException {
    Map<String, Loaded> table = read("Final state,,\n,,\n1,2,NaN\n4,-inf,6.5\n");
    assertThat(table).containsOnlyKeys("");
    assertThat(table.get("").shape()).isEqualTo("[row=2, column=3]");
    assertThat(table.get("").values())
        .containsExactly(1.0, 2.0, Double.NaN, 4.0, Double.NEGATIVE_INFINITY, 6.5);
  }

  @Test
  void theNumbersOfATitleAreKept() throws IOException {
    Map<String, Loaded> table = read("State at t=0.5 after 20 steps\nx u\n1 2\n3 4\n");
    assertThat(table).containsOnlyKeys("x", "u", "title");
    assertThat(table.get("title").values()).containsExactly(0.5, 20.0);
  }

  @Test
  void namesMayHoldBlanksAndComeTwiceOrNotAtAll() throws IOException {
    assertThat(read("probe 1,probe 2\n1,2\n")).containsOnlyKeys("probe 1", "probe 2");
    assertThat(read("time (s) inf\n1 2\n")).containsOnlyKeys("time (s)", "inf");
    assertThat(read("wall time  total mass\n1 2\n")).containsOnlyKeys("wall time", "total mass");
    assertThat(read(",\"a, b\",x,x\n0,1,2,3\n"))
        .containsOnlyKeys("column 0", "a, b", "x", "x column 3");
  }

  @Test
  void wordsAreTextAndGapsAreFill() throws IOException {
    Map<String, Loaded> table =
        read("who,day,n\nab,2024-01-02,\n#2,2024-01-03,NA\n,2024-01-04,5\n");
    assertThat(table.get("who").values()).containsExactly(97.0, 98.0, 35.0, 50.0, 0.0, 0.0);
    assertThat(table.get("day").type()).isEqualTo(CellType.TEXT);
    assertThat(table.get("n").values()).map(Cells::isFill).containsExactly(true, true, false);
  }

  @Test
  void aFirstRowWithoutANumberIsNoHeader() throws IOException {
    assertThat(read("case,error\na,nan\nb,2\n").get("error").values())
        .containsExactly(Double.NaN, 2.0);
    assertThat(read("#1,5\nb,2\n").get("").shape()).isEqualTo("[row=2, column=2]");
    assertThat(read("x y\nNA NA\n1 2\n").get("y").shape()).isEqualTo("[row=2]");
    assertThat(read("n,note\n1,\"two\nlines\"\n2,b\n").get("n").values()).containsExactly(1.0, 2.0);
  }

  @Test
  void longIntegersStayExact() throws IOException {
    Map<String, Loaded> table =
        read("a b\n-9007199254740993 18446744073709551615\n9223372036854775807 1\n");
    assertThat(table.get("a").integer(0)).isEqualTo("-9007199254740993");
    assertThat(table.get("a").integer(1)).isEqualTo("9223372036854775807");
    assertThat(table.get("b").integer(0)).isEqualTo("18446744073709551615");
    assertThat(read("0.5 9007199254740993\n").get("column 1").integer(0))
        .isEqualTo("9007199254740993");
  }

  private record Sample(String text, List<Double> byColumn) {
    static Sample of(Random random) {
      String gap = List.of(" ", "   ", "\t", ",", ", ", ";", " | ").get(random.nextInt(7));
      String end = List.of("\n", "\r\n", "\n\n", "\n# step 7\n").get(random.nextInt(4));
      double[][] columns = new double[2 + random.nextInt(4)][1 + random.nextInt(8)];
      StringBuilder text = new StringBuilder(random.nextBoolean() ? "Results\n\n" : "");
      text.append(random.nextBoolean() ? "# " : "");
      text.append(
          IntStream.range(0, columns.length).mapToObj(i -> "c" + i).collect(joining(gap, "", end)));
      for (int row = 0; row < columns[0].length; row++) {
        List<String> cells = new ArrayList<>();
        for (double[] column : columns) {
          column[row] =
              random.nextInt(9) == 0
                  ? Double.NaN
                  : random.nextGaussian() * Math.pow(10, random.nextInt(-30, 30));
          cells.add(Double.toString(column[row]).replace('.', gap.equals(";") ? ',' : '.'));
        }
        text.append(String.join(gap, cells)).append(end);
      }
      return new Sample(
          text.toString(), Arrays.stream(columns).flatMapToDouble(Arrays::stream).boxed().toList());
    }
  }

  private static List<Double> valuesOf(String text) throws IOException {
    return read(text).values().stream().flatMap(column -> column.values().stream()).toList();
  }

  @Property(seed = "1")
  void everyNumberComesBackInItsColumn(@ForAll long seed) throws IOException {
    Sample sample = Sample.of(new Random(seed));
    assertThat(valuesOf(sample.text())).as(sample.text()).isEqualTo(sample.byColumn());
  }

  @Property(seed = "2", tries = 500)
  void aDamagedTableGivesValuesOrAnErrorWithItsLine(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder(Sample.of(random).text());
    text.setCharAt(random.nextInt(text.length()), "\"#,; \t\n*x-\u00e9".charAt(random.nextInt(11)));
    text.setLength(random.nextBoolean() ? text.length() : random.nextInt(text.length()));
    try {
      assertThat(valuesOf(text.toString())).as(text.toString()).isNotEmpty();
    } catch (CaseFailure e) {
      assertThat(e).hasMessageFindingMatch("\\.txt:\\d+: ");
    }
  }
}
