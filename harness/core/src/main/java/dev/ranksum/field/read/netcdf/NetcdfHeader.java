package dev.ranksum.field.read.netcdf;

import static java.nio.ByteOrder.BIG_ENDIAN;

import dev.ranksum.field.array.Variable;
import dev.ranksum.field.read.binary.BinaryFile;
import dev.ranksum.field.read.binary.Numeric;
import dev.ranksum.field.read.binary.Strided;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a file says before its data.
 *
 * @param records -1 in a streamed file, whose size alone tells their number
 */
record NetcdfHeader(long records, Map<String, Variable> attributes, List<Entry> variables) {
  private static final int DIMENSIONS = 10;
  private static final int VARIABLES = 11;
  private static final int ATTRIBUTES = 12;
  private static final int MOST_AXES = 1024;

  /** A variable. The size of the record dimension is still 0 here. */
  record Entry(
      String name,
      List<Dimension> dimensions,
      Map<String, Variable> attributes,
      CellType type,
      long start) {
    boolean hasRecords() {
      return !dimensions.isEmpty() && dimensions.get(0).steps();
    }

    /** The size of one record, or of all of a variable without records. */
    long bytes() {
      return Strided.bytes(
          dimensions.subList(hasRecords() ? 1 : 0, dimensions.size()), type.bytes());
    }
  }

  static NetcdfHeader read(BinaryFile file) throws IOException {
    HeaderInput in = new HeaderInput(file);
    long records = in.word();
    if (records < -1) {
      throw file.damaged("its header gives a negative number of records");
    }
    List<Dimension> dimensions = new ArrayList<>();
    for (long left = in.list(DIMENSIONS, "dimensions"); left > 0; left--) {
      String name = in.name();
      long size = in.count("the size of " + Words.quoted(name), Long.MAX_VALUE);
      dimensions.add(new Dimension(name, size, size == 0));
    }
    Map<String, Variable> attributes = attributes(file, in, "");
    Map<String, Entry> variables = new LinkedHashMap<>();
    for (long left = in.list(VARIABLES, "variables"); left > 0; left--) {
      Entry entry = variable(file, in, dimensions);
      if (variables.put(entry.name(), entry) != null) {
        throw file.damaged("it has two variables named " + Words.quoted(entry.name()));
      }
    }
    if (variables.values().stream().anyMatch(entry -> entry.start() < in.position())) {
      throw file.damaged("a variable starts within the header");
    }
    return new NetcdfHeader(records, attributes, List.copyOf(variables.values()));
  }

  private static Entry variable(BinaryFile file, HeaderInput in, List<Dimension> known)
      throws IOException {
    String name = in.name();
    List<Dimension> dimensions = new ArrayList<>();
    for (long left = in.count("the number of a variable's axes", MOST_AXES); left > 0; left--) {
      Dimension dimension = known.get((int) in.count("the index of a dimension", known.size() - 1));
      if (dimension.steps() && !dimensions.isEmpty()) {
        throw file.damaged("the record dimension of " + Words.quoted(name) + " is not its first");
      }
      dimensions.add(dimension);
    }
    Map<String, Variable> attributes = attributes(file, in, name);
    CellType type = in.type();
    // The stated size overflows at 4 GiB, and follows from the dimensions anyway.
    in.word();
    return new Entry(name, dimensions, attributes, type, in.offset());
  }

  private static Map<String, Variable> attributes(BinaryFile file, HeaderInput in, String owner)
      throws IOException {
    Map<String, Variable> attributes = new LinkedHashMap<>();
    for (long left = in.list(ATTRIBUTES, "attributes"); left > 0; left--) {
      String name = in.name();
      Numeric element = new Numeric(in.type(), BIG_ENDIAN);
      long count = in.count("the length of an attribute", Long.MAX_VALUE);
      List<Dimension> shape = List.of(new Dimension("", count));
      long[] strides = {element.bytes()};
      attributes.put(
          name, new Strided(owner + "@" + name, shape, element, file, in.position(), strides));
      in.skip(HeaderInput.padded(Strided.bytes(shape, element.bytes())));
    }
    return attributes;
  }
}
