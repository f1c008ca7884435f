package dev.ranksum.scenario.template;

import dev.ranksum.model.InputException;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.scenario.yaml.Mapping;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A collector's settings for one case, with {@code {{ }}} filled in. */
public record FilledSettings(Mapping written, Variables variables) implements Settings {
  @Override
  public Set<String> keys() {
    return written.keys();
  }

  @Override
  public Optional<String> text(String key) {
    return written
        .text(key)
        .map(
            source ->
                Case.Collect.PATTERNS.contains(key)
                    ? variables.pattern(written, key, source)
                    : variables.text(written, key, source));
  }

  @Override
  public List<String> texts(String key) {
    return written.texts(key).stream().map(source -> variables.text(written, key, source)).toList();
  }

  @Override
  public List<String> patterns(String key) {
    return written.texts(key).stream()
        .map(source -> variables.pattern(written, key, source))
        .toList();
  }

  @Override
  public InputException error(String key, String message) {
    return written.error(key, message);
  }

  @Override
  public InputException unknownKey(String key, String message) {
    return written.unknownKey(key, message);
  }
}
