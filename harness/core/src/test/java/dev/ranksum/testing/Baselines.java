package dev.ranksum.testing;

import dev.ranksum.model.baseline.BaselineContent;
import dev.ranksum.stored.baseline.BaselineJson;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;

/** Baseline files as strings. */
public final class Baselines {
  private Baselines() {}

  public static BaselineContent parse(String name, String text) throws IOException {
    return BaselineJson.parse(name, () -> new BufferedReader(new StringReader(text)));
  }

  public static String text(BaselineContent content) {
    StringWriter text = new StringWriter();
    try {
      BaselineJson.write(content, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }
}
