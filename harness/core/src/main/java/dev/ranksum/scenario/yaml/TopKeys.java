package dev.ranksum.scenario.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.events.SequenceStartEvent;

/** A glance at a YAML file that may be anybody's, and of any size. */
public final class TopKeys {
  private static final int MOST_BYTES = 16 << 10;

  private TopKeys() {}

  /** The keys of the outermost map, as far as the start of the file can be read. */
  public static Set<String> of(Path file) {
    Set<String> keys = new LinkedHashSet<>();
    try (InputStream in = Files.newInputStream(file)) {
      String start = new String(in.readNBytes(MOST_BYTES), UTF_8);
      int depth = 0;
      int nodes = 0;
      for (Event event : new Yaml().parse(new StringReader(start))) {
        if (depth == 0 && event instanceof SequenceStartEvent) {
          break;
        }
        if (depth == 1 && event instanceof NodeEvent) {
          boolean isKey = nodes++ % 2 == 0;
          if (isKey && event instanceof ScalarEvent key) {
            keys.add(key.getValue());
          }
        }
        if (event instanceof CollectionStartEvent) {
          depth++;
        } else if (event instanceof CollectionEndEvent) {
          depth--;
        }
      }
    } catch (IOException | YAMLException cutShortOrBroken) {
      // The keys up to here are all that can be known.
    }
    return keys;
  }
}
