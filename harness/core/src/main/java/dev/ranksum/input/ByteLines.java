package dev.ranksum.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.ranksum.files.Text;
import dev.ranksum.model.CaseFailure;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The lines of one small file at a time, as bytes in a buffer that is used again. Blank lines and
 * the blanks around a line are passed over.
 */
public final class ByteLines {
  private static final int MOST_FAST_DIGITS = 15;
  private static final double[] POWERS_OF_TEN =
      IntStream.rangeClosed(0, MOST_FAST_DIGITS)
          .mapToDouble(power -> Math.pow(10, power))
          .toArray();

  private byte[] bytes = new byte[1 << 16];
  private Source source = new Source(Path.of(""), "");
  private int size;
  private int following;
  private int start;
  private int end;
  private int number;

  public void load(Source file, int largest) throws IOException {
    source = file;
    try (InputStream in = new FileInputStream(file.path().toFile())) {
      size = in.readNBytes(bytes, 0, bytes.length);
      while (size == bytes.length) {
        if (size >= largest) {
          throw file.error(
              "the file is larger than "
                  + (largest >> 20)
                  + " MB, which is the limit for this format.");
        }
        bytes = Arrays.copyOf(bytes, 2 * size);
        size += in.readNBytes(bytes, size, size);
      }
    }
    following = 0;
    number = 0;
  }

  /** Moves to the next line, and says whether there is one. */
  public boolean next() {
    byte[] text = bytes;
    int limit = size;
    while (following < limit) {
      int from = following;
      int to = from;
      while (to < limit && text[to] != '\n') {
        to++;
      }
      following = to + 1;
      number++;
      while (to > from && isBlank(text[to - 1])) {
        to--;
      }
      while (from < to && isBlank(text[from])) {
        from++;
      }
      if (from < to) {
        start = from;
        end = to;
        return true;
      }
    }
    return false;
  }

  /** Lets {@link #next} give the current line again. */
  public void back() {
    following = start;
    number--;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  public byte byteAt(int position) {
    return bytes[position];
  }

  /** Moves to the next line that holds any text, and returns that text; empty at the end. */
  public String nextText() {
    String line = "";
    while (line.isEmpty() && next()) {
      line = range(start, end);
    }
    return line;
  }

  public String range(int from, int to) {
    return Text.decode(bytes, from, to);
  }

  public byte[] copyRange(int from, int to) {
    return Arrays.copyOfRange(bytes, from, to);
  }

  public boolean equalsRange(int from, int to, byte[] other) {
    return Arrays.equals(bytes, from, to, other, 0, other.length);
  }

  public boolean startsWith(String ascii) {
    return matchesAt(start, ascii);
  }

  public boolean matchesAt(int position, String ascii) {
    if (position < start || position + ascii.length() > end) {
      return false;
    }
    for (int i = 0; i < ascii.length(); i++) {
      if (bytes[position + i] != ascii.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** The last place of a character in this line that lies before {@code before}, or -1. */
  public int lastIndexOf(char wanted, int before) {
    int position = before - 1;
    while (position >= start && bytes[position] != wanted) {
      position--;
    }
    return position >= start ? position : -1;
  }

  /**
   * Fills {@code numbers} with the last numbers on the line before a position. Returns where the
   * text before them ends, or -1 if one is no finite number.
   */
  public int numbersBefore(int before, double[] numbers) {
    int position = skipBlanksBack(before);
    for (int i = numbers.length - 1; i >= 0; i--) {
      int to = position;
      long digits = 0;
      long weight = 1;
      int decimals = -1;
      boolean simple = true;
      for (; position > start && !isBlank(bytes[position - 1]); position--) {
        int digit = bytes[position - 1] - '0';
        if (digit >= 0 && digit <= 9) {
          digits += weight * digit;
          weight *= 10;
        } else if (digit == '.' - '0' && decimals < 0 && position < to) {
          decimals = to - position;
        } else {
          simple = false;
        }
      }
      if (simple && position < to && to - position <= MOST_FAST_DIGITS) {
        // Both are exact as doubles, so their quotient is rounded as parsing would round it.
        numbers[i] = decimals < 0 ? digits : digits / POWERS_OF_TEN[decimals];
      } else if (!parseSlowly(position, to, numbers, i)) {
        return -1;
      }
      position = skipBlanksBack(position);
    }
    return position;
  }

  public CaseFailure error(String message) {
    return source.error(Math.max(1, number), message);
  }

  private boolean parseSlowly(int from, int to, double[] numbers, int index) {
    if (from == to || bytes[to - 1] < '0' || bytes[to - 1] > '9') {
      return false;
    }
    try {
      numbers[index] =
          NumberInput.parseDouble(new String(bytes, from, to - from, ISO_8859_1), true);
      return Double.isFinite(numbers[index]);
    } catch (NumberFormatException e) {
      return false;
    }
  }

  private int skipBlanksBack(int before) {
    int position = before;
    while (position > start && isBlank(bytes[position - 1])) {
      position--;
    }
    return position;
  }

  private static boolean isBlank(byte character) {
    return character == ' ' || character == '\t' || character == '\r';
  }
}
