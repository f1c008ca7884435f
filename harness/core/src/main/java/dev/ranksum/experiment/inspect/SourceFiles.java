package dev.ranksum.experiment.inspect;

import dev.ranksum.files.Text;
import dev.ranksum.model.Project;
import dev.ranksum.model.spec.Case;
import dev.ranksum.profile.code.Located;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the project's file behind a path that a compiler saw, be that in a work folder, a shared
 * build or a container. No file outside the case's inputs and its project is read.
 *
 * @param sourceFolder the project's root as the case's commands see it
 */
public record SourceFiles(Case wanted, String sourceFolder) {
  private static final long LARGEST = 16 << 20;

  public Optional<Located.SourceFile> behind(String compiled) throws IOException {
    Project project = new Project(wanted.preparation().sourceRoot());
    Path path = Path.of(compiled).normalize();
    Optional<Path> file =
        IntStream.range(0, path.getNameCount())
            .mapToObj(start -> path.subpath(start, path.getNameCount()))
            .flatMap(tail -> candidates(project, path, tail))
            .filter(Files::isRegularFile)
            .findFirst();
    if (file.isEmpty() || Files.size(file.get()) > LARGEST) {
      return Optional.empty();
    }
    return Optional.of(
        new Located.SourceFile(
            project.root().relativize(file.get()).toString(),
            Text.read(file.get()).lines().toList()));
  }

  /** A shared build compiles the project's files in place, or copies of them. */
  private Stream<Path> candidates(Project project, Path whole, Path tail) {
    if (tail.startsWith("..") || whole.startsWith("/usr")) {
      return Stream.empty();
    }
    Stream<Path> inputs =
        wanted.preparation().inputs().stream()
            .filter(input -> tail.startsWith(input.target()))
            .map(input -> input.source().resolve(Path.of(input.target()).relativize(tail)));
    Path inProject = project.root().resolve(tail);
    boolean mayBeTheProjects =
        (wanted.needsSource() || Path.of(sourceFolder).resolve(tail).equals(whole))
            && !inProject.startsWith(project.reports());
    return Stream.concat(inputs, Stream.of(inProject).filter(unused -> mayBeTheProjects));
  }
}
