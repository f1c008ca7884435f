package dev.ranksum.maven;

import dev.ranksum.run.plan.DeclaredOption;
import dev.ranksum.text.Suggestion;
import dev.ranksum.text.Words;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The {@code ranksum.*} properties. Maven passes over a mistyped one in silence. */
final class GoalProperties {
  private GoalProperties() {}

  /** Those of all goals, since one command line may run several. Each is named as its field. */
  static List<String> known() {
    return Stream.concat(
            Stream.of("root"),
            Stream.of(VerifyMojo.class, ApproveMojo.class, ResumeMojo.class)
                .flatMap(goal -> Stream.of(goal.getDeclaredFields()))
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .map(field -> field.getName()))
        .map(name -> "ranksum." + name)
        .distinct()
        .toList();
  }

  /** One for each given property that no goal reads. */
  static List<String> warnings(Set<String> given) {
    List<String> known = known();
    return given.stream()
        .filter(name -> DeclaredOption.isMeantAsProperty(name) && !known.contains(name))
        .sorted()
        .map(
            name ->
                "no goal reads the property "
                    + Words.quoted(name)
                    + ". "
                    + Suggestion.among(name, known))
        .toList();
  }
}
