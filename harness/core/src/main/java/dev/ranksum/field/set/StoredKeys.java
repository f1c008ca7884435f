package dev.ranksum.field.set;

import dev.ranksum.model.InputException;
import dev.ranksum.model.spec.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A collector's keys, as a reference has kept them. */
record StoredKeys(Map<String, String> values) implements Settings {
  @Override
  public Set<String> keys() {
    return values.keySet();
  }

  @Override
  public Optional<String> text(String key) {
    return Optional.ofNullable(values.get(key));
  }

  @Override
  public List<String> texts(String key) {
    return text(key).stream().toList();
  }

  @Override
  public InputException error(String key, String message) {
    return new InputException(
        "\"reading\" in the baseline is damaged, so restore it from git: " + message);
  }

  @Override
  public InputException unknownKey(String key, String message) {
    return error(key, message);
  }
}
