package dev.ranksum.cli.option;

import dev.ranksum.collect.Formats;
import dev.ranksum.model.InputException;
import dev.ranksum.model.spec.Settings;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read a profile: a collector's keys, on the command line. */
public final class FormatOptions implements Settings {
  @Option(
      names = "--format",
      paramLabel = "NAME",
      completionCandidates = FormatNames.class,
      description = "One of ${COMPLETION-CANDIDATES}. Default: recognised by content.")
  private @Nullable String format;

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description = "A key of the format's collector, such as pattern or unit. Lists take commas.")
  private Map<String, String> settings = Map.of();

  @Option(
      names = "--variables",
      paramLabel = "GLOB",
      description = "Of fields, only these. Lists take commas.")
  private List<String> variables = List.of();

  @Option(names = "--ignore", paramLabel = "GLOB", description = "Of fields, not these.")
  private List<String> ignore = List.of();

  public static FormatOptions of(Map<String, String> settings) {
    FormatOptions options = new FormatOptions();
    options.settings = settings;
    return options;
  }

  @Override
  public Set<String> keys() {
    return all().keySet();
  }

  private Map<String, String> all() {
    Map<String, String> all = new LinkedHashMap<>(settings);
    Map.of("variables", variables, "ignore", ignore)
        .forEach(
            (key, globs) ->
                globs.forEach(glob -> all.merge(key, glob, (one, other) -> one + "," + other)));
    return all;
  }

  @Override
  public Optional<String> text(String key) {
    return Optional.ofNullable(key.equals("format") && format != null ? format : all().get(key));
  }

  @Override
  public List<String> texts(String key) {
    return text(key).stream()
        .flatMap(list -> Arrays.stream(list.split(",", -1)))
        .map(String::strip)
        .toList();
  }

  @Override
  public InputException error(String key, String message) {
    return new InputException(
        (key.equals("format") || (!settings.containsKey(key) && all().containsKey(key))
                ? "--" + key
                : "--set " + key + "=...")
            + ": "
            + message);
  }

  @Override
  public InputException unknownKey(String key, String message) {
    return error(key, message);
  }

  static final class FormatNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Formats.names().iterator();
    }
  }
}
