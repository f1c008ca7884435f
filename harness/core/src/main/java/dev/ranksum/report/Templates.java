package dev.ranksum.report;

import dev.ranksum.text.Words;
import io.pebbletemplates.pebble.PebbleEngine;
import io.pebbletemplates.pebble.loader.ClasspathLoader;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.unbescape.html.HtmlEscape;

/** The report's templates. Every value is escaped for the kind of file that it goes into. */
final class Templates {
  private static final Pattern MARKDOWN_SPECIAL =
      Pattern.compile(
          "[\\\\`*\\[\\]<>|~&$#@!]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])|:(?=//)|(?<=www)\\.");

  private static final PebbleEngine HTML =
      engine(text -> HtmlEscape.escapeHtml4Xml(Words.printable(text)));
  private static final PebbleEngine MARKDOWN = engine(Templates::markdown);

  private Templates() {}

  static void html(String template, Object view, Path file) throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      HTML.getTemplate(template).evaluate(out, Map.of("page", view), Locale.ROOT);
    }
  }

  static String markdown(String template, Object view) throws IOException {
    StringWriter out = new StringWriter();
    MARKDOWN.getTemplate(template).evaluate(out, Map.of("page", view), Locale.ROOT);
    return out.toString();
  }

  /**
   * An underscore inside a word has no meaning in Markdown, so {@code MPI_Allreduce} stays as it
   * is.
   */
  private static String markdown(String text) {
    return MARKDOWN_SPECIAL
        .matcher(Words.printable(text).replaceAll("\\s+", " "))
        .replaceAll(
            special ->
                switch (special.group()) {
                  case "<" -> "&lt;";
                  case "@" -> "@\u2060";
                  default -> Matcher.quoteReplacement("\\" + special.group());
                });
  }

  private static PebbleEngine engine(UnaryOperator<String> escape) {
    ClasspathLoader loader = new ClasspathLoader(Templates.class.getClassLoader());
    loader.setPrefix("dev/ranksum/report");
    return new PebbleEngine.Builder()
        .loader(loader)
        .strictVariables(true)
        .newLineTrimming(false)
        .addEscapingStrategy("text", escape::apply)
        .defaultEscapingStrategy("text")
        .build();
  }
}
