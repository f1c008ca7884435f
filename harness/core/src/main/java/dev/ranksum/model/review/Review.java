package dev.ranksum.model.review;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * How a run's project differs from its references.
 *
 * @param base the revision whose gates were compared; empty without {@code --against}
 * @param since by the id of each red case of which something is known
 * @param folder the project's path in its repository, with a slash at its end; empty at the top
 * @param reach empty unless a source file differs from the base
 */
public record Review(
    String base,
    List<GateChange> gates,
    Map<String, Since> since,
    String folder,
    Optional<Reach> reach) {
  public static final Review NONE = new Review("", List.of(), Map.of(), "", Optional.empty());

  public Review {
    gates = List.copyOf(gates);
    since = Collections.unmodifiableMap(new TreeMap<>(since));
  }

  public List<GateChange> weakened() {
    return gates.stream().filter(change -> change.group().weakens()).toList();
  }
}
