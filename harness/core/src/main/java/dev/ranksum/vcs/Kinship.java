package dev.ranksum.vcs;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.files.Trees;
import dev.ranksum.model.Project;
import dev.ranksum.scenario.locate.ScenarioFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells whether a folder or a commit can be another revision of a project. */
final class Kinship {
  /** Any two projects have these. */
  private static final Pattern EVERYWHERE =
      Pattern.compile(
          "(?i)(.*/)?\\.[^/]*(/.*)?|(readme|licen[cs]e|copying|authors|changelog|contributing|makefile|cmakelists|pom|ranksum)(\\.\\w+)?");

  private Kinship() {}

  static boolean ofCommit(Project project, String commit) throws IOException {
    Git git = new Git(project.root());
    return git.forkOf(commit).isPresent() || sharesAFile(project, git.filesAt(commit).stream());
  }

  static boolean ofFolder(Project project, Path folder) throws IOException {
    Path top = folder.toRealPath();
    try (Stream<Path> files = Files.walk(top)) {
      return sharesAFile(
          project, files.filter(Files::isRegularFile).map(file -> top.relativize(file).toString()));
    }
  }

  /**
   * A file at the same place, or a scenario of the same or a former name anywhere in {@code
   * scenarios/}.
   */
  private static boolean sharesAFile(Project project, Stream<String> theirs) throws IOException {
    Set<Path> scenarios =
        Files.isDirectory(project.scenarios())
            ? Trees.files(project.scenarios(), project::isBookkeeping).stream()
                .filter(ScenarioFiles::isScenario)
                .map(Path::getFileName)
                .collect(toSet())
            : Set.of();
    Predicate<Path> renamed = ScenarioFiles.withFormerNames(project);
    return theirs
        .filter(name -> !EVERYWHERE.matcher(name).matches())
        .map(project.root()::resolve)
        .filter(file -> !file.startsWith(project.reports()))
        .anyMatch(
            file ->
                Files.isRegularFile(file)
                    || (file.startsWith(project.scenarios())
                        && (scenarios.contains(file.getFileName()) || renamed.test(file))));
  }
}
