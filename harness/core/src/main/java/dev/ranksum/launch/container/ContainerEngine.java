package dev.ranksum.launch.container;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.exception.DockerException;
import com.github.dockerjava.api.exception.NotFoundException;
import com.github.dockerjava.api.model.Version;
import com.github.dockerjava.api.model.VersionComponent;
import dev.ranksum.launch.Cancellation;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.Project;
import dev.ranksum.model.spec.Case;
import dev.ranksum.text.Digest;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Consumer;
import org.testcontainers.dockerclient.DockerClientProviderStrategy;
import org.testcontainers.utility.DockerImageName;

/**
 * Docker or Podman, as Testcontainers finds it, and the images that it holds.
 *
 * <p>Ranksum drives Testcontainers' client and not {@code GenericContainer}, which starts the Ryuk
 * helper unless an environment variable forbids it. Ryuk fails under Jenkins, rootless Podman and
 * closed networks, and a Maven plugin cannot set that variable.
 */
public record ContainerEngine(DockerClient client) implements AutoCloseable {
  /**
   * Connects to the engine that {@code DOCKER_HOST} names, else to one at a usual place.
   *
   * @throws CaseFailure if there is none
   */
  public static ContainerEngine connect() {
    String host = requireNonNullElse(System.getenv("DOCKER_HOST"), "");
    List<DockerClientProviderStrategy> usualPlaces = new ArrayList<>();
    if (host.isEmpty()) {
      ServiceLoader.load(DockerClientProviderStrategy.class).forEach(usualPlaces::add);
    }
    try {
      return new ContainerEngine(
          DockerClientProviderStrategy.getClientForConfig(
              DockerClientProviderStrategy.getFirstValidStrategy(usualPlaces)
                  .getTransportConfig()));
    } catch (RuntimeException e) {
      throw new CaseFailure(
          "no container engine answers"
              + (host.isEmpty() ? "" : " at " + host)
              + ". Start Docker, or run \"podman system service\" and point DOCKER_HOST at its socket. To do without, pass --runtime local.",
          e);
    }
  }

  public String describe() {
    Version version = client.versionCmd().exec();
    List<VersionComponent> components = requireNonNullElse(version.getComponents(), List.of());
    boolean podman =
        components.stream()
            .anyMatch(component -> String.valueOf(component.getName()).contains("Podman"));
    return (podman ? "Podman " : "Docker ") + version.getVersion();
  }

  /**
   * The id of an image, which is pulled or built if need be.
   *
   * @param sourceRoot the root of the revision that names the image
   */
  String provide(Case.Image image, Path sourceRoot, Project project, Consumer<String> progress) {
    Path containerfile = image.containerfile();
    if (containerfile == null) {
      return pull(requireNonNull(image.name()), progress);
    }
    Containerfile recipe = new Containerfile(containerfile);
    String cannot = "cannot build an image from " + project.show(containerfile) + ": ";
    try (InputStream context = recipe.context()) {
      recipe.baseImages(image.buildArgs()).forEach(base -> pullAhead(base, progress));
      progress.accept("building an image from " + project.show(containerfile));
      var build =
          client
              .buildImageCmd(context)
              .withDockerfilePath(recipe.name())
              .withTags(Set.of(tag(image, sourceRoot, project)))
              .withForcerm(true);
      image.buildArgs().forEach(build::withBuildArg);
      return build.start().awaitImageId();
    } catch (IOException e) {
      throw new CaseFailure(cannot + Words.cause(e), e);
    } catch (RuntimeException e) {
      String reason = reason(e);
      throw new CaseFailure(
          cannot
              + reason
              + (reason.contains("requires BuildKit")
                  ? " (Ranksum cannot use BuildKit. Build the image with \"docker build\", and name it as \"image\".)"
                  : ""),
          e);
    }
  }

  /** The client asks the user's credential helpers for a pull, and not for a build. */
  private void pullAhead(String base, Consumer<String> progress) {
    try {
      pull(base, progress);
    } catch (CaseFailure notThisWay) {
      // The build may not need that stage, or may find the image by the engine's own rules.
    }
  }

  /**
   * Each run checks another revision out into a new folder. So that revision's image is named after
   * the place that its containerfile would have in the project, or each run would leave a tag.
   */
  static String tag(Case.Image image, Path sourceRoot, Project project) {
    Path inProject =
        project
            .root()
            .resolve(sourceRoot.relativize(requireNonNull(image.containerfile())))
            .normalize();
    Case.Image named =
        new Case.Image(image.name(), inProject, image.buildArgs(), image.apptainerArgs());
    return "ranksum-"
        + Digest.of(named.toString()).substring(0, 12)
        + (sourceRoot.equals(project.root()) ? "" : "-base");
  }

  private String pull(String name, Consumer<String> progress) {
    try {
      try {
        return requireNonNull(client.inspectImageCmd(name).exec().getId());
      } catch (NotFoundException absent) {
        progress.accept("pulling " + name);
        DockerImageName parsed = DockerImageName.parse(name);
        client
            .pullImageCmd(parsed.getUnversionedPart())
            .withTag(parsed.getVersionPart())
            .start()
            .awaitCompletion();
        return requireNonNull(client.inspectImageCmd(name).exec().getId());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Cancellation.failure();
    } catch (RuntimeException e) {
      throw new CaseFailure(
          "the engine has no image "
              + Words.quoted(name)
              + " and cannot pull it. Check the name, or build or load the image first. The engine said: "
              + reason(e),
          e);
    }
  }

  static String reason(RuntimeException error) {
    String message = String.valueOf(error.getMessage()).strip();
    return Words.shortened(
        error instanceof DockerException
            ? message.replaceFirst("(?s).*\"message\":\"(.*?)(?<!\\\\)\".*", "$1")
            : message,
        600);
  }

  @Override
  public void close() throws IOException {
    client.close();
  }
}
