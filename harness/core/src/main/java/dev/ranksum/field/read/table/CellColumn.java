package dev.ranksum.field.read.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ranksum.field.array.Cells;
import dev.ranksum.field.array.Variable;
import dev.ranksum.input.Numerals;
import dev.ranksum.input.Source;
import dev.ranksum.input.table.Cell;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import dev.ranksum.text.Words;
import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** The cells of one column, of which the last may still decide what it holds. */
final class CellColumn {
  /** Fewer characters make no integer that a double would round. */
  private static final int LONG_INTEGER = 16;

  /** A cell, for a message about it. */
  private record Place(long line, String text) {}

  private final ByteArrayOutputStream words = new ByteArrayOutputStream(0);

  /** The numbers. For a word, where it starts among the {@link #words}. */
  private double[] values = new double[4];

  private short[] rests = new short[0];
  private int rows;
  private int longestWord;
  private boolean numbers;
  private boolean fractions;
  private boolean negatives;
  private boolean plainWords;
  private int bits;
  private @Nullable Place firstWord;
  private @Nullable Place widest;

  /** Takes a cell, and tells whether it is a number. */
  boolean add(String cell, long line) {
    if (rows == values.length) {
      values = Arrays.copyOf(values, rows + rows / 2);
    }
    OptionalDouble number = Cell.value(cell);
    if (number.isPresent()) {
      addNumber(cell, number.getAsDouble(), line);
    } else if (Cell.isMissing(cell)) {
      values[rows] = Cells.FILL;
    } else {
      addWord(cell, line);
    }
    rows++;
    return number.isPresent();
  }

  private void addNumber(String cell, double number, long line) {
    values[rows] = number;
    numbers = true;
    negatives |= number < 0;
    if (!Numerals.isInteger(cell)) {
      fractions |= Double.isFinite(number);
    } else if (cell.length() >= LONG_INTEGER && Math.abs(number) >= 0x1p53) {
      BigInteger exact = new BigInteger(cell);
      if (exact.bitLength() > bits) {
        bits = exact.bitLength();
        widest = new Place(line, cell);
      }
      if (exact.bitLength() < Long.SIZE || (exact.bitLength() == Long.SIZE && number > 0)) {
        Cells one = new Cells(1);
        one.setWide(0, exact.longValue(), number < 0);
        rests = rests.length > rows ? rests : Arrays.copyOf(rests, values.length);
        values[rows] = one.values()[0];
        rests[rows] = one.rests()[0];
      }
    }
  }

  private void addWord(String cell, long line) {
    firstWord = firstWord == null ? new Place(line, cell) : firstWord;
    plainWords = plainWords || !Cell.resemblesNumber(cell);
    byte[] bytes = cell.getBytes(UTF_8);
    values[rows] = words.size();
    words.writeBytes(bytes);
    words.write(0);
    longestWord = Math.max(longestWord, bytes.length);
  }

  boolean hasWords() {
    return firstWord != null;
  }

  boolean isEmpty() {
    return !numbers && !hasWords();
  }

  /** Whether it holds integers that doubles would round. */
  boolean isWide() {
    return bits > 0 && !fractions;
  }

  CellType type() {
    if (hasWords()) {
      return numbers || !plainWords ? CellType.FLOAT64 : CellType.TEXT;
    }
    if (fractions || !numbers) {
      return CellType.FLOAT64;
    }
    return bits < Long.SIZE ? CellType.INT64 : CellType.UINT64;
  }

  /** Sets a cell of a variable of some type to the number in a row. */
  void copy(int row, CellType type, Cells cells, int at) {
    short rest = row < rests.length ? rests[row] : 0;
    double value = hasWords() ? Cells.FILL : values[row];
    if (type.isWide()) {
      cells.values()[at] = value;
      cells.rests()[at] = rest;
    } else {
      cells.values()[at] = rest == 0 ? value : value + rest;
    }
  }

  /** One that cannot be read fails only then, so that it can be ignored. */
  Variable asVariable(String name, Source source) {
    CellType type = type();
    Dimension down = new Dimension("row", rows);
    if (type == CellType.TEXT) {
      return text(name, down);
    }
    boolean overflows = isWide() && bits >= Long.SIZE + (negatives ? 0 : 1);
    Place fault = overflows && !hasWords() ? widest : firstWord;
    return new TableVariable(
        name,
        List.of(down),
        type,
        (index, length, cells, at) -> {
          if (fault != null) {
            throw source.error(
                fault.line(),
                Words.quoted(fault.text())
                    + " in "
                    + Words.quoted(name)
                    + " "
                    + (hasWords() ? Numerals.whyNot(fault.text()) : "has more than 64 bits.")
                    + " Print plain numbers, or name the column under \"ignore\".");
          }
          for (int i = 0; i < length; i++) {
            copy((int) index[0] + i, type, cells, at + i);
          }
        });
  }

  private Variable text(String name, Dimension down) {
    byte[] bytes = words.toByteArray();
    return new TableVariable(
        name,
        List.of(down, new Dimension("", longestWord)),
        CellType.TEXT,
        (index, length, cells, at) -> {
          Arrays.fill(cells.values(), at, at + length, 0);
          double start = values[(int) index[0]];
          for (int i = 0; !Cells.isFill(start) && bytes[(int) start + i] != 0; i++) {
            if (i >= index[1] && i < index[1] + length) {
              cells.values()[at + i - (int) index[1]] = Byte.toUnsignedInt(bytes[(int) start + i]);
            }
          }
        });
  }
}
