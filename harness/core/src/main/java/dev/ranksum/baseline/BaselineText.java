package dev.ranksum.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ranksum.stored.baseline.BaselineJson;
import dev.ranksum.text.Digest;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PushbackReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;

/**
 * A baseline file as a stream of text. Git may have changed line ends, and an editor may have added
 * a byte-order mark. Neither is a change of the baseline, so both are undone.
 */
record BaselineText(Path file) implements BaselineJson.Source {
  private static final char BYTE_ORDER_MARK = '\uFEFF';

  @Override
  public BufferedReader open() throws IOException {
    return new BufferedReader(
        new Plain(new PushbackReader(new InputStreamReader(Files.newInputStream(file), UTF_8))));
  }

  String digest() throws IOException {
    MessageDigest digest = Digest.start();
    try (Reader in = open();
        Writer out =
            new OutputStreamWriter(
                new DigestOutputStream(OutputStream.nullOutputStream(), digest), UTF_8)) {
      in.transferTo(out);
    }
    return Digest.finish(digest);
  }

  private static final class Plain extends Reader {
    private final PushbackReader raw;

    Plain(PushbackReader raw) {
      this.raw = raw;
    }

    @Override
    public int read(char[] buffer, int from, int length) throws IOException {
      int kept = from;
      while (kept == from && length > 0) {
        int end = from + raw.read(buffer, from, length);
        if (end < from) {
          return -1;
        }
        for (int i = from; i < end; i++) {
          boolean beforeLineFeed =
              buffer[i] == '\r' && (i + 1 < end ? buffer[i + 1] : peek()) == '\n';
          if (!beforeLineFeed && buffer[i] != BYTE_ORDER_MARK) {
            buffer[kept++] = buffer[i];
          }
        }
      }
      return kept - from;
    }

    private int peek() throws IOException {
      int next = raw.read();
      if (next >= 0) {
        raw.unread(next);
      }
      return next;
    }

    @Override
    public void close() throws IOException {
      raw.close();
    }
  }
}
