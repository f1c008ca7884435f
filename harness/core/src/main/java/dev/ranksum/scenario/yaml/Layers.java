package dev.ranksum.scenario.yaml;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A scenario, its testbed and the project's defaults: the first that sets a key wins.
 *
 * @param own those that the scenario's file has
 */
public record Layers(List<Mapping> own, List<Mapping> all) {
  public Layers(Mapping scenario, List<Mapping> inherited) {
    this(List.of(scenario), Stream.concat(Stream.of(scenario), inherited.stream()).toList());
  }

  /** With the settings of one test, which go before the scenario's. */
  public Layers beneath(List<Mapping> first) {
    return new Layers(
        Stream.concat(first.stream(), own.stream()).toList(),
        Stream.concat(first.stream(), all.stream()).toList());
  }

  /** Whether the scenario sets a key itself. */
  public boolean owns(String key) {
    return own.stream().anyMatch(layer -> layer.has(key));
  }

  /** The first layer that has one of the keys, else the scenario. */
  public Mapping having(String... keys) {
    return all.stream()
        .filter(layer -> Arrays.stream(keys).anyMatch(layer::has))
        .findFirst()
        .orElse(all.get(0));
  }

  public Optional<String> text(String key) {
    return having(key).text(key);
  }

  /** The entries of a list from all layers, the scenario's first. */
  public List<Mapping> entries(String key) {
    return all.stream().flatMap(layer -> layer.mappings(key).stream()).toList();
  }

  /**
   * For a map that is merged over the layers: each of its keys, with the map that gives its value.
   */
  public Map<String, Mapping> merged(String key) {
    Map<String, Mapping> owners = new LinkedHashMap<>();
    for (Mapping layer : all) {
      Mapping map = layer.mapping(key);
      map.keys().forEach(name -> owners.putIfAbsent(name, map));
    }
    return owners;
  }
}
