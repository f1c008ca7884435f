package dev.ranksum.scenario;

import dev.ranksum.model.Project;
import dev.ranksum.scenario.locate.ScenarioFiles;
import dev.ranksum.scenario.yaml.TopKeys;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Tells a scenario that lacks the suffix, and so would never run, from other YAML files. */
final class Lookalikes {
  private static final Pattern YAML = Pattern.compile("(?is)([^.].*?)\\.(ya?ml|scenario)");
  private static final Pattern LAST_WORD = Pattern.compile("(?s)(.*?)[._ -]?(\\p{L}*)");
  private static final LevenshteinDistance TWO_EDITS = new LevenshteinDistance(2);

  /** An input deck or a CI file may well have these too. */
  private static final Set<String> COMMON_KEYS =
      Set.of(
          "name",
          "description",
          "tags",
          "env",
          "image",
          "build",
          "setup",
          "inputs",
          "matrix",
          "timeout",
          "nodes",
          "runtime",
          "platform");

  private Lookalikes() {}

  /** A warning, if a file that is not named as a scenario seems to be meant as one. */
  static Optional<String> warning(Project project, Path file) {
    Matcher name = YAML.matcher(String.valueOf(file.getFileName()));
    if (!name.matches()) {
      return Optional.empty();
    }
    Matcher words = LAST_WORD.matcher(name.group(1));
    boolean misspelt =
        words.matches()
            && TWO_EDITS.apply(words.group(2).toLowerCase(Locale.ROOT), "scenario") >= 0;
    if (!areOfAScenario(TopKeys.of(file), misspelt)) {
      return Optional.empty();
    }
    String stem = misspelt ? words.group(1) : name.group(1);
    return Optional.of(
        project.show(file)
            + " looks like a scenario, but does not run. Rename it to "
            + (stem.isEmpty() ? "NAME" : stem)
            + ScenarioFiles.SUFFIX
            + ".");
  }

  /** A scenario may have a misspelt key, and may inherit the key that launches it. */
  private static boolean areOfAScenario(Set<String> keys, boolean namedAlike) {
    long known = keys.stream().filter(Keys.SCENARIO::contains).count();
    long telling =
        keys.stream()
            .filter(key -> Keys.SCENARIO.contains(key) && !COMMON_KEYS.contains(key))
            .count();
    boolean launches = !Collections.disjoint(keys, Keys.LAUNCH);
    return namedAlike
        ? known > 0 && (known == keys.size() || (telling > 0 && 2 * known >= keys.size()))
        : (launches || telling >= 2) && 3 * known >= 2L * keys.size();
  }
}
