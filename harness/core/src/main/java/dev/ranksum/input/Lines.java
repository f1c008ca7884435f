package dev.ranksum.input;

import dev.ranksum.files.Text;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.text.Words;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a file of any size, without line ends, a byte-order mark or colour codes. Each is
 * cut from the bytes and then decoded, which is faster than filtering a stream of characters.
 */
public final class Lines implements Closeable {
  public static final int LONGEST = 8 << 20;

  private static final char NO_BREAK_SPACE = '\u00a0';

  private final Source source;
  private final InputStream in;
  private final byte[] buffer = new byte[1 << 13];
  private final ByteArrayOutputStream carried = new ByteArrayOutputStream();
  private int position;
  private int end;
  private long number;
  private boolean afterReturn;
  private boolean unterminated;

  public Lines(Source source) throws IOException {
    this.source = source;
    in = Files.newInputStream(source.path());
  }

  /** The next line with plain blanks, or null at the end. This is how a tool's output is read. */
  public @Nullable String nextPlain() throws IOException {
    String line = next();
    return line == null ? null : withPlainBlanks(line);
  }

  /** Output that was pasted from a web page has no-break spaces. */
  public static String withPlainBlanks(String line) {
    // The search is much faster than a replacement that finds nothing.
    return line.indexOf(NO_BREAK_SPACE) < 0 ? line : line.replace(NO_BREAK_SPACE, ' ');
  }

  /** The next line as it was written, or null at the end. This is what users' patterns see. */
  public @Nullable String next() throws IOException {
    carried.reset();
    while (position < end || refill()) {
      if (afterReturn && buffer[position] == '\n') {
        position++;
      }
      afterReturn = false;
      int start = position;
      while (position < end && buffer[position] != '\n' && buffer[position] != '\r') {
        position++;
      }
      if (position < end) {
        afterReturn = buffer[position] == '\r';
        int stop = position++;
        if (carried.size() == 0) {
          return finish(Text.decode(buffer, start, stop));
        }
        carried.write(buffer, start, stop - start);
        return finish(carriedText());
      }
      carried.write(buffer, start, position - start);
      if (carried.size() > LONGEST) {
        throw source.error(
            number + 1,
            "the line is longer than 8 MB. Have the program write such data to a file of its own.");
      }
    }
    String rest = carriedText();
    if (rest.isEmpty()) {
      return null;
    }
    unterminated = true;
    return finish(rest);
  }

  /** The number of the line that was returned last. */
  public long number() {
    return number;
  }

  /** Whether the file ended in the middle of the line that was returned last. */
  public boolean isUnterminated() {
    return unterminated;
  }

  public CaseFailure error(String message) {
    return source.error(Math.max(1, number), message);
  }

  /** The error for something that a whole file has, and this one lacks. */
  public CaseFailure cutShort(String missing) {
    return error(missing + ". The output is cut short or damaged: did the program end normally?");
  }

  public Source source() {
    return source;
  }

  private boolean refill() throws IOException {
    position = 0;
    end = Math.max(0, in.read(buffer));
    return end > 0;
  }

  private String carriedText() {
    return Text.decode(carried.toByteArray(), 0, carried.size());
  }

  private String finish(String line) {
    number++;
    return Words.withoutColours(line);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
