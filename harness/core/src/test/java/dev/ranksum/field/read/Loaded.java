package dev.ranksum.field.read;

import dev.ranksum.field.array.Box;
import dev.ranksum.field.array.Cells;
import dev.ranksum.field.array.FieldFile;
import dev.ranksum.field.array.FieldReader;
import dev.ranksum.field.array.Member;
import dev.ranksum.field.array.Variable;
import dev.ranksum.model.field.CellType;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A variable as a test looks at it, with its integers exact. */
public record Loaded(String shape, CellType type, List<Double> values, List<Short> rests) {
  /** Every variable of a file, by name. */
  public static Map<String, Loaded> from(FieldReader reader, Path file) throws IOException {
    Map<String, Loaded> all = new LinkedHashMap<>();
    try (FieldFile open = reader.open(Member.at(file))) {
      for (Variable variable : open.variables()) {
        all.put(variable.name(), of(variable));
      }
    }
    return all;
  }

  public static Loaded of(Variable variable) throws IOException {
    Box box = Box.whole(variable.dimensions());
    Cells cells = new Cells(box.cells());
    variable.read(box, cells);
    return new Loaded(
        variable.dimensions().toString(),
        variable.type(),
        Arrays.stream(cells.values()).boxed().toList(),
        IntStream.range(0, box.cells()).mapToObj(i -> cells.rests()[i]).toList());
  }

  public String integer(int at) {
    return new BigDecimal(values.get(at)).add(new BigDecimal(rests.get(at))).toPlainString();
  }
}
