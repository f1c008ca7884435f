package dev.ranksum.field.set;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ranksum.field.array.FieldReader;
import dev.ranksum.field.read.plain.RawReader;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import dev.ranksum.model.spec.Settings;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads what a user says about a file of bare numbers. */
final class RawLayout {
  private static final Pattern AXIS = Pattern.compile("(?:(\\w+)\\s*=\\s*)?(-1|[1-9]\\d{0,14})");
  private static final int MOST_AXES = 32;
  private static final Map<String, CellType> OTHER_NAMES =
      Map.of("double", CellType.FLOAT64, "float", CellType.FLOAT32, "int", CellType.INT32);

  private RawLayout() {}

  /** Empty if the files are to be recognised by their content. */
  static Optional<FieldReader> of(Settings settings) {
    if (Collections.disjoint(
        settings.keys(), List.of("type", "shape", "byte_order", "order", "offset"))) {
      return Optional.empty();
    }
    boolean fortran =
        settings.oneOf("order", List.of("c", "fortran")).equals(Optional.of("fortran"));
    boolean big = settings.oneOf("byte_order", List.of("little", "big")).equals(Optional.of("big"));
    return Optional.of(
        new RawReader(
            type(settings),
            shape(settings, fortran),
            big ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
            settings.integer("offset", 0, 999_999_999).orElse(0),
            fortran));
  }

  private static CellType type(Settings settings) {
    Map<String, CellType> types = new TreeMap<>(OTHER_NAMES);
    Stream.of(CellType.values())
        .filter(type -> type != CellType.TEXT)
        .forEach(type -> types.put(type.toString(), type));
    settings.required("type", "float64");
    return requireNonNull(types.get(settings.oneOf("type", types.keySet()).orElseThrow()));
  }

  private static List<Dimension> shape(Settings settings, boolean fortran) {
    String typed = String.join(",", settings.texts("shape"));
    List<String> parts =
        List.of(typed.strip().split("\\s*(,|(?<=\\d|\\d\\s)x(?=\\s*\\d))\\s*", -1));
    List<Dimension> shape = new ArrayList<>();
    for (String part : parts) {
      Matcher axis = AXIS.matcher(part);
      boolean slowest = shape.size() == (fortran ? parts.size() - 1 : 0);
      if (!axis.matches() || (axis.group(2).equals("-1") && !slowest) || parts.size() > MOST_AXES) {
        throw settings.error(
            "shape",
            "raw binary needs \"shape\" as a list of sizes, such as [50, 100] or [t=-1, z=50, x=100]. Only the slowest axis may be -1, for as many as there are.");
      }
      shape.add(
          new Dimension(requireNonNullElse(axis.group(1), ""), Long.parseLong(axis.group(2))));
    }
    return shape;
  }
}
