package dev.ranksum.field.read.plain;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.ranksum.field.read.binary.BinaryFile;
import dev.ranksum.field.read.binary.Numeric;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import dev.ranksum.text.Words;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A NumPy type such as {@code <f8}.
 *
 * @param parts the axis that a complex number or a text adds
 */
record NpyType(Numeric element, Optional<Dimension> parts) {
  private static final Pattern DESCRIPTION =
      Pattern.compile("([<>|=]?)([a-zA-Z])(\\d{1,9})(?:\\[\\w+])?");

  static NpyType parse(BinaryFile file, String description) {
    Matcher matcher = DESCRIPTION.matcher(description);
    if (!matcher.matches()) {
      throw unknown(file, description);
    }
    ByteOrder order = matcher.group(1).equals(">") ? BIG_ENDIAN : LITTLE_ENDIAN;
    String kind = matcher.group(2);
    int bytes = Integer.parseInt(matcher.group(3));
    if (kind.equals("S")) {
      return new NpyType(new Numeric(CellType.TEXT, order), Optional.of(new Dimension("", bytes)));
    }
    CellType type =
        switch (kind + bytes) {
          case "i1" -> CellType.INT8;
          case "u1", "b1" -> CellType.UINT8;
          case "i2" -> CellType.INT16;
          case "u2" -> CellType.UINT16;
          case "i4" -> CellType.INT32;
          case "u4" -> CellType.UINT32;
          case "i8", "M8", "m8" -> CellType.INT64;
          case "u8" -> CellType.UINT64;
          case "f2" -> CellType.FLOAT16;
          case "f4", "c8" -> CellType.FLOAT32;
          case "f8", "c16" -> CellType.FLOAT64;
          default -> throw unknown(file, description);
        };
    return new NpyType(
        new Numeric(type, order),
        kind.equals("c") ? Optional.of(new Dimension("re_im", 2)) : Optional.empty());
  }

  private static CaseFailure unknown(BinaryFile file, String description) {
    return file.error(
        "cannot read an array of the type "
            + Words.quoted(description)
            + ". Save integers, floats of up to 64 bits, complex numbers of those, or bytes.");
  }

  long bytes() {
    return element.bytes() * parts.map(Dimension::size).orElse(1L);
  }
}
