package dev.ranksum.field.read.vtk.xml;

import java.io.IOException;

/** Steps through the bytes of a region. */
final class Scanner {
  static final int END = -1;

  private final Region region;
  private final byte[] buffer;
  private long bufferStart;
  private int at;
  private int end;

  Scanner(Region region, long from) {
    this.region = region;
    buffer = new byte[(int) Math.min(region.size(), 1 << 16)];
    bufferStart = from;
  }

  static boolean isBlank(int c) {
    return c == ' ' || c == '\n' || c == '\t' || c == '\r';
  }

  long position() {
    return bufferStart + at;
  }

  int peek() throws IOException {
    return at < end || refill() ? buffer[at] & 0xff : END;
  }

  int next() throws IOException {
    return at < end || refill() ? buffer[at++] & 0xff : END;
  }

  /** Returns whether anything follows the blanks. */
  boolean skipBlanks() throws IOException {
    while (isBlank(peek())) {
      at++;
    }
    return peek() != END;
  }

  /** Stops before the next such byte, or at the end. */
  void skipTo(char wanted) throws IOException {
    while (at < end || refill()) {
      int found = at;
      while (found < end && buffer[found] != wanted) {
        found++;
      }
      at = found;
      if (found < end) {
        return;
      }
    }
  }

  /** Takes the bytes up to the next blank, keeps those that fit, and returns how many it kept. */
  int word(byte[] into) throws IOException {
    int length = 0;
    for (int c = next(); c != END && !isBlank(c); c = next()) {
      if (length < into.length) {
        into[length++] = (byte) c;
      }
    }
    return length;
  }

  private boolean refill() throws IOException {
    bufferStart += end;
    at = 0;
    end = (int) Math.min(buffer.length, region.size() - bufferStart);
    if (end > 0) {
      region.read(bufferStart, buffer, 0, end);
    }
    return end > 0;
  }
}
