package dev.ranksum.field.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertAll;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ranksum.field.array.Box;
import dev.ranksum.field.array.Cells;
import dev.ranksum.field.array.FieldFile;
import dev.ranksum.field.array.FieldReader;
import dev.ranksum.field.array.Member;
import dev.ranksum.field.array.Variable;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.field.Dimension;
import dev.ranksum.testing.Python;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Files that a script had the real libraries write, and what their variables must read as. */
record Written(Path folder, JsonNode expected) {
  static Written by(String script, Path folder) throws Exception {
    Python.run(folder, resource("expect.py") + resource(script));
    return new Written(
        folder, new ObjectMapper().readTree(folder.resolve("expected.json").toFile()));
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = requireNonNull(Written.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  Stream<String> files() {
    return expected.properties().stream().map(Map.Entry::getKey);
  }

  /** The file has just the expected variables, and each has its values or its refusal. */
  void check(String name, FieldReader reader) throws IOException {
    Path path = folder.resolve(name);
    assertThat(reader.recognises(Files.readAllBytes(path))).isTrue();
    try (FieldFile file = reader.open(Member.at(path))) {
      JsonNode all = expected.get(name);
      List<Variable> variables = new ArrayList<>(file.variables());
      file.attributes().stream()
          .filter(attribute -> all.has(attribute.name()))
          .forEach(variables::add);
      assertThat(variables)
          .map(Variable::name)
          .containsExactlyInAnyOrderElementsOf(all::fieldNames);
      assertAll(
          variables.stream()
              .map(variable -> () -> check(name, variable, all.get(variable.name()))));
    }
  }

  private static void check(String file, Variable variable, JsonNode wanted) {
    if (wanted.has("refusal")) {
      assertThatThrownBy(() -> read(variable, corner(variable, 0)), variable.name())
          .isInstanceOf(CaseFailure.class)
          .hasMessageContainingAll(
              file, '"' + variable.name() + '"', wanted.get("refusal").asText(), "\"ignore\"");
      return;
    }
    Box whole = Box.whole(variable.dimensions());
    read(variable, whole);
    assertThat(variable.dimensions())
        .as(variable.name())
        .map(Dimension::size)
        .isEqualTo(wanted.get("shape").valueStream().map(JsonNode::asLong).toList());
    assertThat(variable.dimensions())
        .as(variable.name())
        .map(Dimension::name)
        .isEqualTo(wanted.get("axes").valueStream().map(JsonNode::asText).toList());
    IntStream.range(0, whole.cells() == 0 ? 0 : 6)
        .parallel()
        .mapToObj(seed -> seed == 0 ? whole : partOf(whole, new Random(seed * 7919L)))
        .forEach(
            box ->
                assertThat(read(variable, box))
                    .as(variable.name())
                    .isEqualTo(cellsOf(wanted, variable, whole, box)));
  }

  private static Box partOf(Box whole, Random random) {
    Box part = whole;
    for (int axis = 0; axis < whole.axes(); axis++) {
      int start = random.nextInt(whole.count(axis));
      part = part.with(axis, start, 1 + random.nextInt(whole.count(axis) - start));
    }
    return part;
  }

  private static List<Object> cellsOf(JsonNode wanted, Variable variable, Box whole, Box box) {
    List<Object> cells = new ArrayList<>();
    for (int at = 0; at < box.cells(); at++) {
      int flat = 0;
      for (int axis = box.axes() - 1, rest = at, stride = 1; axis >= 0; axis--) {
        flat += ((int) box.start(axis) + rest % box.count(axis)) * stride;
        rest /= box.count(axis);
        stride *= whole.count(axis);
      }
      String cell = wanted.get("cells").get(flat).asText();
      cells.add(cell.equals("fill") || variable.type().isWide() ? cell : Double.valueOf(cell));
    }
    return cells;
  }

  /** A few cells at the start of a variable, or with a side of 1 at its end. */
  static Box corner(Variable variable, int side) {
    List<Dimension> axes = variable.dimensions();
    int[] counts =
        axes.stream()
            .mapToInt(axis -> (int) Math.min(axis.size(), axes.size() > 3 ? 2 : 12))
            .toArray();
    return new Box(
        IntStream.range(0, counts.length)
            .mapToLong(axis -> side * (axes.get(axis).size() - counts[axis]))
            .toArray(),
        counts);
  }

  static List<Object> read(Variable variable, Box box) {
    Cells cells = new Cells(box.cells());
    Arrays.fill(cells.values(), 12_345);
    try {
      variable.read(box, cells);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return IntStream.range(0, box.cells())
        .<Object>mapToObj(
            at -> {
              double value = cells.values()[at];
              if (Cells.isFill(value)) {
                return "fill";
              }
              return variable.type().isWide()
                  ? new BigDecimal(value).add(BigDecimal.valueOf(cells.rests()[at])).toPlainString()
                  : value;
            })
        .toList();
  }
}
