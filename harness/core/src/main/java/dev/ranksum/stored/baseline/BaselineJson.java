package dev.ranksum.stored.baseline;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.ranksum.model.InputException;
import dev.ranksum.model.baseline.BaselineContent;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.field.Field;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.stored.Json;
import dev.ranksum.stored.baseline.first.FirstVersion;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.LineNumberReader;
import java.io.Writer;
import java.util.HashSet;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;

/** A baseline file. Every version is read. */
public final class BaselineJson {
  private static final int SCHEMA_VERSION = 3;
  static final String WAY_OUT = ". Restore the file from git, or delete it and approve again.";
  private static final Pattern CONFLICT = Pattern.compile("<{7}|={7}|>{7}");

  /** A file's text, which is read more than once so that it need never be in memory. */
  public interface Source {
    BufferedReader open() throws IOException;
  }

  private BaselineJson() {}

  /**
   * Reads a file's text.
   *
   * @throws InputException if it is damaged, or of a later format
   */
  public static BaselineContent parse(String name, Source text) throws IOException {
    try (JsonParser parser = Json.MAPPER.createParser(text.open())) {
      BaselineContent content =
          Json.requireVersion(name, parser, SCHEMA_VERSION) == 1
              ? FirstVersion.read(text.open())
              : BaselineReader.read(name, text);
      check(name, content);
      return content;
    } catch (JsonProcessingException e) {
      OptionalInt conflict = lineOfConflict(text);
      throw new InputException(
          conflict.isPresent()
              ? name
                  + ":"
                  + conflict.getAsInt()
                  + ": the baseline has merge-conflict marks. Keep one side (git checkout --ours or --theirs), run again, and approve."
              : Json.describe(name, e)
                  + (Json.cause(e).startsWith("Duplicate field")
                      ? ". If two branches added it, keep one of the two."
                      : WAY_OUT),
          e);
    }
  }

  private static OptionalInt lineOfConflict(Source text) throws IOException {
    try (LineNumberReader lines = new LineNumberReader(text.open())) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (CONFLICT.matcher(line).lookingAt()) {
          return OptionalInt.of(lines.getLineNumber());
        }
      }
    }
    return OptionalInt.empty();
  }

  private static void check(String name, BaselineContent content) {
    Set<MetricKey> keys = new HashSet<>();
    for (BaselineMetric metric : content.part().metrics()) {
      Double value = metric.value();
      boolean pinOnly = content.scope().isPortable() && metric.definition().varies();
      if (!keys.add(metric.key())) {
        throw new InputException(name + ": " + metric.key() + " has two lines" + WAY_OUT);
      }
      if (!pinOnly
          && (value == null
              || !Double.isFinite(value)
              || (metric.definition().kind() == Kind.TIMED && metric.runs().isEmpty()))) {
        throw new InputException(
            name + ": " + metric.key() + " lacks its value or its samples" + WAY_OUT);
      }
      if (metric.definition().source().equals(Field.NAME) && metric.field().isEmpty()) {
        throw new InputException(name + ": " + metric.key() + " lacks its summary" + WAY_OUT);
      }
    }
  }

  /** Version 3 only adds the key {@code each}. A file without it stays open to older releases. */
  static int versionOf(BaselineContent content) {
    return content.part().metrics().stream().anyMatch(line -> line.each().isPresent())
        ? SCHEMA_VERSION
        : 2;
  }

  public static void write(BaselineContent content, Writer out) throws IOException {
    new BaselineWriter(content).write(out);
  }
}
