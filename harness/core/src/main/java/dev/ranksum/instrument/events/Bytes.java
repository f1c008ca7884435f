package dev.ranksum.instrument.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ranksum.input.Source;
import dev.ranksum.model.CaseFailure;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;

/** The numbers and texts of one log, as {@code log.h} writes them. */
final class Bytes implements Closeable {
  private static final int LONGEST_TEXT = 1 << 16;

  private final Source source;
  private final InputStream in;
  private final byte[] buffer = new byte[1 << 13];
  private long passed;
  private int at;
  private int length;

  Bytes(Source source) throws IOException {
    this.source = source;
    in = Files.newInputStream(source.path());
  }

  long position() {
    return passed + at;
  }

  /** A log ends with zeros, so a file that just ends was cut short. */
  int next() throws IOException {
    if (at == length) {
      passed += length;
      at = 0;
      length = in.readNBytes(buffer, 0, buffer.length);
      if (length == 0) {
        throw damaged();
      }
    }
    return buffer[at++] & 0xff;
  }

  /** The lowest byte comes first. */
  long fixed(int bytes) throws IOException {
    long value = 0;
    for (int i = 0; i < bytes; i++) {
      value |= (long) next() << (8 * i);
    }
    return value;
  }

  /** Any 64 bits, seven a byte. */
  long bits() throws IOException {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      int part = next();
      value |= (long) (part & 0x7f) << shift;
      if (part < 0x80) {
        return value;
      }
    }
    throw damaged();
  }

  long number() throws IOException {
    long value = bits();
    require(value >= 0);
    return value;
  }

  int below(long limit) throws IOException {
    long value = number();
    require(value < limit && value <= Integer.MAX_VALUE);
    return (int) value;
  }

  <T> T oneOf(List<T> known) throws IOException {
    return known.get(below(known.size()));
  }

  String text() throws IOException {
    byte[] text = new byte[below(LONGEST_TEXT)];
    for (int i = 0; i < text.length; i++) {
      text[i] = (byte) next();
    }
    return new String(text, UTF_8);
  }

  void require(boolean condition) {
    if (!condition) {
      throw damaged();
    }
  }

  CaseFailure damaged() {
    return source.error(
        "this log of MPI events is damaged at byte "
            + position()
            + ", or is one of a later Ranksum.");
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
