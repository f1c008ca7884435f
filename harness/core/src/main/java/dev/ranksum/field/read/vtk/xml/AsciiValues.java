package dev.ranksum.field.read.vtk.xml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ranksum.field.array.Cells;
import dev.ranksum.input.Numerals;
import dev.ranksum.model.field.CellType;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.OptionalDouble;
import java.util.stream.LongStream;

/**
 * Numbers between blanks. A first pass counts them and leaves marks from which a read can start.
 */
final class AsciiValues implements ArrayValues {
  private static final int BETWEEN_MARKS = 1024;
  private static final int LONGEST = 512;

  private final Region text;
  private final CellType type;
  private final long[] marks;
  private final long count;

  AsciiValues(Region text, CellType type) throws IOException {
    this.text = text;
    this.type = type;
    LongStream.Builder found = LongStream.builder();
    Scanner in = new Scanner(text, 0);
    byte[] word = new byte[LONGEST];
    long words = 0;
    while (in.skipBlanks()) {
      if (words++ % BETWEEN_MARKS == 0) {
        found.add(in.position());
      }
      if (in.word(word) == LONGEST) {
        throw new Damage("it is marked as ascii, but holds something else.");
      }
    }
    marks = found.build().toArray();
    count = words;
  }

  @Override
  public long count() {
    return count;
  }

  @Override
  public void read(long first, int length, Cells cells) throws IOException {
    Scanner in = new Scanner(text, marks[(int) (first / BETWEEN_MARKS)]);
    byte[] word = new byte[LONGEST];
    for (int at = (int) -(first % BETWEEN_MARKS); at < length; at++) {
      in.skipBlanks();
      int letters = in.word(word);
      if (at >= 0) {
        set(cells, at, new String(word, 0, letters, ISO_8859_1));
      }
    }
  }

  private void set(Cells cells, int at, String word) throws Damage {
    OptionalDouble parsed = Numerals.parse(word);
    if (parsed.isEmpty()) {
      throw new Damage(Words.quoted(word) + " " + Numerals.whyNot(word));
    }
    double value = parsed.getAsDouble();
    if (type.epsilon() > 0) {
      cells.values()[at] = type == CellType.FLOAT32 ? (float) value : value;
    } else if (type.isWide() && Numerals.isInteger(word)) {
      boolean signed = type == CellType.INT64;
      try {
        cells.setWide(at, signed ? Long.parseLong(word) : Long.parseUnsignedLong(word), signed);
      } catch (NumberFormatException e) {
        throw misfit(word);
      }
    } else if (type == CellType.TEXT) {
      // VTK prints each byte of a string as a signed char.
      cells.values()[at] = (int) value & 0xff;
    } else if (!fits(value)) {
      throw misfit(word);
    } else if (type.isWide()) {
      cells.setWide(at, (long) value, true);
    } else {
      cells.values()[at] = value;
    }
  }

  private boolean fits(double value) {
    boolean signed =
        switch (type) {
          case INT8, INT16, INT32, INT64 -> true;
          default -> false;
        };
    double end = Math.scalb(1.0, 8 * type.bytes() - (signed || type.isWide() ? 1 : 0));
    return value == Math.rint(value) && value < end && value >= (signed ? -end : 0);
  }

  private Damage misfit(String word) {
    return new Damage(Words.quoted(word) + " does not fit its type, " + type + ".");
  }
}
