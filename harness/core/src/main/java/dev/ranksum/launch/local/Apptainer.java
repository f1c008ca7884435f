package dev.ranksum.launch.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.Project;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.RuntimeName;
import dev.ranksum.text.Resource;
import dev.ranksum.text.Shell;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * An image that Apptainer can start here. The project lies at the same path inside as outside.
 *
 * @param start the shell command up to the image
 * @param setupInside false on a cluster, where the setup loads the host's modules
 */
public record Apptainer(String start, String image, Project project, boolean setupInside) {
  private static final String IN_IMAGE = Resource.text(Apptainer.class, "in-image.sh");

  /** An address is pulled and converted first. */
  private static final Duration PATIENCE = Duration.ofHours(1);

  public static boolean isUsedBy(Case wanted) {
    Case.Image image = wanted.site().image();
    return image != null
        && image.suitsApptainer()
        && !wanted.site().runtime().equals(Defaults.RUNTIME);
  }

  /**
   * Tries the image.
   *
   * @throws CaseFailure if it cannot be started
   */
  static Apptainer find(Case.Site site, Project project, Supervisor supervisor, Path folder)
      throws IOException {
    Case.Image wanted = requireNonNull(site.image());
    String image = requireNonNull(wanted.name());
    if (image.startsWith("/") && !Files.exists(Path.of(image))) {
      throw new CaseFailure(
          "there is no image "
              + project.show(Path.of(image))
              + ". Build it first, or mend \"image\".");
    }
    boolean setupInside = site.runtime().equals(RuntimeName.APPTAINER);
    String script =
        "set -- "
            + wanted.apptainerArgs()
            + " "
            + Shell.quote(image)
            + "\n"
            + Resource.text(Apptainer.class, "find-apptainer.sh");
    Outcome outcome =
        supervisor.run(
            new Step(setupInside ? "" : site.setup(), script, Map.of(), PATIENCE), folder, folder);
    if (!outcome.succeeded()) {
      throw new CaseFailure("cannot start the image " + image + ": " + lastLine(outcome.stderr()));
    }
    return new Apptainer(
        (lastLine(outcome.stdout()) + " " + wanted.apptainerArgs()).strip(),
        image,
        project,
        setupInside);
  }

  String describe() {
    return image.startsWith("/") ? project.show(Path.of(image)) : image;
  }

  /** What goes before a program's name to run it in the image, in the working directory. */
  public String prefix(String sourceFolder) {
    return Stream.of(project.root().toString(), sourceFolder)
        .filter(
            folder ->
                folder.equals(project.root().toString())
                    || !Path.of(folder).startsWith(project.root()))
        .distinct()
        .map(folder -> " --bind " + Shell.quote(folder))
        .collect(joining("", start.replaceFirst(" exec", " --quiet exec"), " --pwd \"$PWD\" "));
  }

  /** The same step, run inside. Its clock starts once the image has. */
  public Step around(Step step, String sourceFolder) {
    String inner = step.exports() + "\n" + (setupInside ? step.text() : step.script());
    return new Step(
        setupInside ? "" : step.setup(),
        "exec "
            + prefix(sourceFolder)
            + "--bind \"$TMPDIR\" "
            + Shell.join(List.of(image, "sh", "-c", IN_IMAGE, "step"))
            + " \"$TMPDIR\" \"$RANKSUM_TOKEN\" \"$RANKSUM_STARTED\" "
            + Shell.quote(inner),
        Map.of(),
        step.timeout());
  }

  private static String lastLine(Path output) throws IOException {
    return Words.printable(
        new String(Files.readAllBytes(output), UTF_8)
            .strip()
            .lines()
            .reduce("", (earlier, later) -> later));
  }
}
