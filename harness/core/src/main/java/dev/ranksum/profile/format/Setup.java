package dev.ranksum.profile.format;

import dev.ranksum.model.metric.Labels;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The parameters of an experiment that are not among its labels. Values are repeats only under one
 * setup. A parameter becomes a label only where one launch holds a metric under several setups, so
 * a metric's key is as short as its output allows.
 *
 * @param named the parameters that make a good label, such as {@code access=file-per-process}
 * @param others the rest, such as a command line: too long for a label, and perhaps with a path
 *     that is new in each launch
 */
public record Setup(Labels named, List<String> others) {
  public static final Setup NONE = new Setup(Labels.NONE, List.of());

  /** The label that numbers the setups which no named parameter tells apart. */
  static final String NUMBER = "setup";

  public Setup with(String name, Object value) {
    return new Setup(
        named.with(name, value.toString().strip().replaceAll("[\\s;=]+", "_")), others);
  }

  public Setup and(String other) {
    List<String> more = new ArrayList<>(others);
    more.add(other);
    return new Setup(named, List.copyOf(more));
  }

  /** The labels that tell each of some setups from the rest. Numbers follow their order. */
  static Map<Setup, Labels> tellApart(Collection<Setup> setups) {
    Set<String> differing = new TreeSet<>();
    setups.forEach(setup -> differing.addAll(setup.named.values().keySet()));
    differing.removeIf(
        name -> setups.stream().map(setup -> setup.valueOf(name)).distinct().count() == 1);
    Map<Labels, List<Setup>> alike = new LinkedHashMap<>();
    for (Setup setup : setups) {
      Map<String, String> labels = new HashMap<>();
      differing.forEach(name -> labels.put(name, setup.valueOf(name)));
      alike.computeIfAbsent(new Labels(labels), unused -> new ArrayList<>()).add(setup);
    }
    Map<Setup, Labels> apart = new LinkedHashMap<>();
    alike.forEach(
        (labels, group) -> {
          for (int i = 0; i < group.size(); i++) {
            apart.put(group.get(i), group.size() == 1 ? labels : labels.with(NUMBER, i + 1));
          }
        });
    return apart;
  }

  private String valueOf(String name) {
    return named.values().getOrDefault(name, "unset");
  }
}
