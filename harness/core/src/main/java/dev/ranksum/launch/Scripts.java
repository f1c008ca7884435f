package dev.ranksum.launch;

import dev.ranksum.text.Resource;
import io.pebbletemplates.pebble.PebbleEngine;
import io.pebbletemplates.pebble.loader.StringLoader;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Locale;
import java.util.Map;

/** Fills in templates. The caller has made the values safe for their place. */
public final class Scripts {
  private static final PebbleEngine ENGINE =
      new PebbleEngine.Builder()
          .loader(new StringLoader())
          .strictVariables(true)
          .autoEscaping(false)
          .newLineTrimming(false)
          .build();

  private Scripts() {}

  /** The template lies in the package of {@code owner}. */
  public static String render(Class<?> owner, String template, Map<String, Object> values)
      throws IOException {
    StringWriter out = new StringWriter();
    ENGINE.getTemplate(Resource.text(owner, template)).evaluate(out, values, Locale.ROOT);
    return out.toString();
  }
}
