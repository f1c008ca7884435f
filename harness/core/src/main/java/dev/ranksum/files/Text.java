package dev.ranksum.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.input.CharacterFilterReader;

/**
 * Where bytes become text: UTF-8, with U+FFFD for a byte that is not. Every byte-order mark is
 * dropped, since a file that is appended to another brings its mark along.
 */
public final class Text {
  private static final char BYTE_ORDER_MARK = '\uFEFF';

  private Text() {}

  /** Streams a file of any size. */
  public static Reader open(Path file) throws IOException {
    return new CharacterFilterReader(
        new InputStreamReader(Files.newInputStream(file), UTF_8), BYTE_ORDER_MARK);
  }

  /** A whole file, with its line ends as they are. */
  public static String read(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    return decode(bytes, 0, bytes.length);
  }

  /** The text of the bytes from {@code from} up to, and not with, {@code to}. */
  public static String decode(byte[] bytes, int from, int to) {
    return new String(bytes, from, to - from, UTF_8).replace(String.valueOf(BYTE_ORDER_MARK), "");
  }
}
