package dev.ranksum.scenario.locate;

import dev.ranksum.model.Project;
import dev.ranksum.scenario.yaml.Mapping;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;

/** Reads where {@code ranksum.yaml} keeps the references of fields. */
public final class ReferenceFolder {
  private ReferenceFolder() {}

  /** Empty for the usual place. */
  public static Optional<Path> of(Project project) {
    return Mapping.readIfPresent(project.settingsFile(), project.show(project.settingsFile()))
        .text("references")
        .map(
            typed ->
                project
                    .root()
                    .resolve(
                        typed.replaceFirst(
                            "^~(?=/)", Matcher.quoteReplacement(System.getProperty("user.home"))))
                    .normalize());
  }
}
