package dev.ranksum.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.collect.StoredProfile;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Sink;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a reader yields, row by row, as {@code region|labels|rank|measure} with the thread after the
 * rank where it is not 0.
 */
public final class Rows implements Sink {
  public final Map<String, Double> values = new LinkedHashMap<>();
  public final Map<String, Double> resolutions = new HashMap<>();
  public final Map<String, Measure> measures = new HashMap<>();
  public final List<String> notes = new ArrayList<>();
  public final Set<String> leftOut = new LinkedHashSet<>();

  /** Reads a text; the settings are given as {@code key=value}. */
  public static Rows of(String text, String... settings) throws IOException {
    Path file = Files.writeString(Files.createTempFile("profile", ".txt"), text);
    try {
      return read(file, settings);
    } finally {
      Files.delete(file);
    }
  }

  public static Rows read(Path path, String... settings) throws IOException {
    StoredProfile profile = open(List.of(path), settings(settings));
    profile.sample();
    Rows rows = new Rows();
    profile.collector().read(profile.sources(), rows);
    return rows;
  }

  public static Settings settings(String... pairs) {
    Map<String, String> map =
        Stream.of(pairs)
            .map(pair -> pair.split("=", 2))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    return new Settings() {
      @Override
      public Set<String> keys() {
        return map.keySet();
      }

      @Override
      public Optional<String> text(String key) {
        return Optional.ofNullable(map.get(key));
      }

      @Override
      public List<String> texts(String key) {
        return text(key).map(list -> List.of(list.split(",", -1))).orElse(List.of());
      }

      @Override
      public InputException error(String key, String message) {
        return new InputException(message);
      }

      @Override
      public InputException unknownKey(String key, String message) {
        return error(key, message);
      }
    };
  }

  @Override
  public Channel channel(String region, Labels labels, Measure measure) {
    return (rank, thread, value, resolution) -> {
      String key =
          region
              + "|"
              + labels
              + "|"
              + rank
              + (thread.orElse(0) > 0 ? "." + thread.getAsInt() : "")
              + "|"
              + measure.name();
      assertThat(values.put(key, value)).as(key).isNull();
      resolutions.put(key, resolution);
      measures.put(key, measure);
    };
  }

  @Override
  public void note(String text) {
    notes.add(text);
  }

  @Override
  public void leftOut(String part) {
    leftOut.add(part);
  }

  @Override
  public boolean wantsDetail() {
    return true;
  }

  public double get(String key) {
    assertThat(values).containsKey(key);
    return values.get(key);
  }

  /** Opens files outside any project. */
  public static StoredProfile open(List<Path> paths, Settings settings) throws IOException {
    return StoredProfile.open(paths, settings, new Project(Path.of("/no-project")));
  }
}
