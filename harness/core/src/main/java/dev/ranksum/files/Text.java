package dev.ranksum.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Where bytes become text: UTF-8, with U+FFFD for a byte that is not. Every byte-order mark is
 * dropped, since a file that is appended to another brings its mark along.
 */
public final class Text {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private Text() {}

  /** A whole file, with its line ends as they are. */
  public static String read(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    return decode(bytes, 0, bytes.length);
  }

  /** A part of a file that is streamed, such as a line. {@code to} is exclusive. */
  public static String decode(byte[] bytes, int from, int to) {
    return new String(bytes, from, to - from, UTF_8).replace(BYTE_ORDER_MARK, "");
  }

  /** The last line that is not blank; empty if there is none. */
  public static String lastLine(Path file) throws IOException {
    return read(file).strip().lines().reduce("", (earlier, later) -> later);
  }

  /** A file of the kernel's, a character for each byte; empty if it is gone, or another user's. */
  public static String ofKernel(Path file) {
    try (InputStream in = new FileInputStream(file.toFile())) {
      return new String(in.readAllBytes(), ISO_8859_1);
    } catch (IOException e) {
      return "";
    }
  }
}
