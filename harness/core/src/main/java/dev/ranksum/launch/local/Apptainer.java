package dev.ranksum.launch.local;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.ranksum.files.Text;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import dev.ranksum.launch.StepRules;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.Project;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.RuntimeName;
import dev.ranksum.text.Resource;
import dev.ranksum.text.Shell;
import dev.ranksum.text.Words;
import java.io.File;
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
 * @param schedulerPrefixes how the names of the variables begin that the image must not see
 */
public record Apptainer(
    String start,
    String image,
    Project project,
    boolean setupInside,
    List<String> schedulerPrefixes) {
  private static final String IN_IMAGE = Resource.text(Apptainer.class, "in-image.sh");

  /** Decided where the image starts, since the login node of a cluster may have no GPU. */
  private static final String GPU_FLAGS =
      "$(if [ -e /dev/nvidiactl ] || command -v nvidia-smi >/dev/null; then echo --nv; fi; [ ! -e /dev/kfd ] || echo --rocm)";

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
  static Apptainer find(
      Case.Site site,
      Project project,
      List<String> schedulerPrefixes,
      Supervisor supervisor,
      Path folder)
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
        (lastLine(outcome.stdout()) + " " + arguments(site)).strip(),
        image,
        project,
        setupInside,
        schedulerPrefixes);
  }

  /** The image of a case as it is most likely started, for a run that tries nothing. */
  public static Apptainer untried(Case wanted) {
    Case.Image image = requireNonNull(wanted.site().image());
    return new Apptainer(
        ("apptainer exec " + arguments(wanted.site())).strip(),
        requireNonNull(image.name()),
        new Project(wanted.preparation().sourceRoot()),
        false,
        List.of());
  }

  /** A scenario that names a flag for GPUs has made the choice itself. */
  private static String arguments(Case.Site site) {
    String own = requireNonNull(site.image()).apptainerArgs();
    return site.batch().placement().gpusPerRank() == 0 || own.matches("(?s).*--(nv|rocm).*")
        ? own
        : GPU_FLAGS + " " + own;
  }

  /** Changes when the image's file is made again, or it is started in another way. */
  String version() {
    File file = new File(image);
    return String.join(
        " ", start, file.isFile() ? file.length() + " " + file.lastModified() : image);
  }

  String describe() {
    return image.startsWith("/") ? project.show(Path.of(image)) : image;
  }

  /** What goes before a program's name to run it in the image, in the working directory. */
  public String enter(String sourceFolder) {
    return prefix(sourceFolder) + Shell.quote(image);
  }

  private String prefix(String sourceFolder) {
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
            + " \"$TMPDIR\" \"%1$s=$%1$s\" \"$RANKSUM_STARTED\" ".formatted(StepRules.TOKEN)
            + Shell.join(List.of(inner, String.join("|", schedulerPrefixes))),
        Map.of(),
        step.timeout());
  }

  private static String lastLine(Path output) throws IOException {
    return Words.printable(Text.lastLine(output));
  }
}
