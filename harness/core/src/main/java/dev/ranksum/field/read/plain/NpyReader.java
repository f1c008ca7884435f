package dev.ranksum.field.read.plain;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ranksum.field.array.FieldFile;
import dev.ranksum.field.array.FieldReader;
import dev.ranksum.field.array.Member;
import dev.ranksum.field.array.Variable;
import dev.ranksum.field.read.binary.BinaryFile;
import dev.ranksum.field.read.binary.Listing;
import dev.ranksum.field.read.binary.Strided;
import dev.ranksum.model.field.Dimension;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads what {@code numpy.save} writes. */
public final class NpyReader implements FieldReader {
  private static final String MAGIC = "\u0093NUMPY";
  private static final int LONGEST_HEADER = 1 << 20;
  private static final int MOST_AXES = 64;
  private static final Pattern TYPE = entry("descr", "['\"]([^'\"]*)['\"]");
  private static final Pattern STRUCTURE = entry("descr", "\\[");
  private static final Pattern ORDER = entry("fortran_order", "(True|False)");
  private static final Pattern SHAPE = entry("shape", "\\(([^)]*)\\)");

  /** Python 2 put an L after a long. */
  private static final Pattern SIZE = Pattern.compile("\\s*(\\d{1,18})L?\\s*");

  private static Pattern entry(String key, String value) {
    return Pattern.compile("['\"]" + key + "['\"]\\s*:\\s*" + value);
  }

  @Override
  public boolean recognises(byte[] head) {
    return new String(head, 0, Math.min(head.length, MAGIC.length()), ISO_8859_1).equals(MAGIC);
  }

  @Override
  public FieldFile open(Member file) throws IOException {
    return BinaryFile.open(file, open -> new Listing(open, List.of(array(open)), List.of()));
  }

  private Variable array(BinaryFile file) throws IOException {
    ByteBuffer lead = ByteBuffer.allocate(12).order(LITTLE_ENDIAN);
    file.read(0, lead);
    int version = lead.get(MAGIC.length());
    if (!recognises(lead.array()) || version < 1 || version > 3) {
      throw file.error("this is not a NumPy file of the versions 1 to 3.");
    }
    int length = version == 1 ? Short.toUnsignedInt(lead.getShort(8)) : lead.getInt(8);
    if (length < 0 || length > LONGEST_HEADER) {
      throw file.damaged(
          "its header claims " + Words.count(Integer.toUnsignedLong(length), "byte"));
    }
    long headerStart = version == 1 ? 10 : 12;
    String header = new String(file.bytes(headerStart, length).array(), ISO_8859_1);
    if (STRUCTURE.matcher(header).find()) {
      throw file.error(
          "cannot read a structured array. Save each member in a file of its own, or use HDF5.");
    }
    NpyType type = NpyType.parse(file, value(file, header, TYPE, "type"));
    List<Dimension> shape = shape(file, value(file, header, SHAPE, "shape"));
    boolean fortran = value(file, header, ORDER, "order").equals("True");
    long start = headerStart + length;
    requireSize(file, start, Strided.bytes(shape, type.bytes()));
    long[] strides = Strided.strides(shape, type.bytes(), fortran);
    if (type.parts().isPresent()) {
      shape.add(type.parts().get());
      strides = Arrays.copyOf(strides, shape.size());
      strides[shape.size() - 1] = type.element().bytes();
    }
    return new Strided("", shape, type.element(), file, start, strides);
  }

  private static void requireSize(BinaryFile file, long start, long bytes) {
    file.require(start, bytes);
    if (start + bytes < file.size()) {
      throw file.error(
          Words.count(file.size() - start - bytes, "byte")
              + " follow the array, and would not be compared. Save one array a file.");
    }
  }

  private static String value(BinaryFile file, String header, Pattern entry, String what) {
    Matcher matcher = entry.matcher(header);
    if (!matcher.find()) {
      throw file.damaged("its header does not state the array's " + what);
    }
    return matcher.group(1);
  }

  private static List<Dimension> shape(BinaryFile file, String tuple) {
    List<Dimension> shape = new ArrayList<>();
    for (String item : tuple.split(",", -1)) {
      Matcher size = SIZE.matcher(item);
      if (size.matches() && shape.size() < MOST_AXES) {
        shape.add(new Dimension("", Long.parseLong(size.group(1))));
      } else if (!item.isBlank()) {
        throw file.damaged("its header gives the shape " + Words.quoted(tuple));
      }
    }
    return shape;
  }
}
