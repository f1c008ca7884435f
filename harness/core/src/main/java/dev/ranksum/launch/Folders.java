package dev.ranksum.launch;

import static java.util.stream.Collectors.toMap;

import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.LateText;
import java.util.function.UnaryOperator;

/**
 * Folders as a case's commands see them.
 *
 * @param source the project's root
 * @param work the case's own folder, in which its steps start
 * @param shared gives the folder of a shared build by its name
 */
public record Folders(String source, String work, UnaryOperator<String> shared) {
  public String ofSharedBuild(String name) {
    return shared.apply(name);
  }

  /** Fills in the folders that a text of the case names. */
  public String render(LateText text, Case wanted) {
    return text.render(placesOf(wanted));
  }

  public LateText.Places placesOf(Case wanted) {
    return new LateText.Places(
        source,
        wanted.preparation().uses().stream()
            .map(Case.SharedBuild::name)
            .collect(toMap(name -> name, shared)));
  }
}
