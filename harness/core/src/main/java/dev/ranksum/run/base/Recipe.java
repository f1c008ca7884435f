package dev.ranksum.run.base;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.experiment.inspect.Installed;
import dev.ranksum.experiment.side.BuiltSide;
import dev.ranksum.files.Trees;
import dev.ranksum.launch.Gpus;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.baseline.Provenance;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.LateText;
import dev.ranksum.model.spec.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** How a case is built and launched, part by part, in words that no checkout's path is in. */
public final class Recipe {
  private Recipe() {}

  /** With the tools and the installed files that it ran with. */
  public static Provenance provenance(BuiltSide side) throws IOException {
    Map<String, String> parts = of(side.wanted());
    parts.putAll(software(side.tools()));
    for (Installed file : side.installed()) {
      parts.merge(
          (file.isLibrary() ? Provenance.LIBRARY : Provenance.PROGRAM) + file.name(),
          file.hash(),
          (one, other) -> one.equals(other) ? one : one + " " + other);
    }
    // Another revision's image lies in its own checkout.
    parts.computeIfPresent(
        "image", (part, name) -> name.replaceFirst("^\\S*/(?=[^/]+\\.sif$)", ""));
    return new Provenance(parts);
  }

  /** The processor is the testbed's business. */
  private static Map<String, String> software(Map<String, String> tools) {
    Map<String, String> software = new HashMap<>(tools);
    software.keySet().retainAll(Set.of("compiler", "mpi", "image", Gpus.DRIVER));
    return software;
  }

  public static List<Provenance.Difference> softwareChanges(
      Approval approval, Map<String, String> tools) {
    return new Provenance(software(tools)).changesSince(new Provenance(software(approval.tools())));
  }

  /** What its scenario says, with nothing that must be asked of a machine. */
  public static Provenance written(Case wanted) {
    return new Provenance(of(wanted));
  }

  static Map<String, String> of(Case wanted) {
    Case.Preparation preparation = wanted.preparation();
    LateText.Places places = preparation.anywhere();
    Map<String, String> parts = new HashMap<>();
    parts.put("runtime", wanted.site().runtime());
    parts.put("setup", wanted.site().setup());
    parts.put("command", wanted.program().text().render(places));
    wanted
        .test()
        .ifPresent(test -> parts.put("test environment", test.command().prepare().shown(places)));
    Optional.ofNullable(wanted.after())
        .ifPresent(after -> parts.put("after", after.render(places)));
    Optional.ofNullable(preparation.build())
        .ifPresent(build -> parts.put("build", build.render(places)));
    preparation
        .uses()
        .forEach(
            build -> parts.put("shared build " + build.name(), build.command().render(places)));
    wanted.site().env().forEach((name, value) -> parts.put("env " + name, value.render(places)));
    Optional.ofNullable(wanted.site().image())
        .ifPresent(image -> parts.put("apptainer_args", image.apptainerArgs()));
    if (wanted.gpusPerRank() > 0) {
      parts.put("gpus_per_rank", Integer.toString(wanted.gpusPerRank()));
    }
    if (wanted.program() instanceof Program.Mpi mpi) {
      parts.put("launcher", requireNonNullElse(mpi.launcher(), "") + " " + mpi.launcherArgs());
      parts.put("nodes", Objects.toString(mpi.placement().nodes(), ""));
      parts.put("ranks_per_node", Objects.toString(mpi.placement().ranksPerNode(), ""));
      parts.put("cpus_per_rank", Objects.toString(mpi.placement().cpusPerRank(), ""));
    } else if (wanted.program() instanceof Program.Simulated simulated) {
      parts.put("simgrid", simulated.simulator().arguments());
    }
    parts.replaceAll((part, text) -> text.strip());
    parts.values().removeIf(String::isEmpty);
    return parts;
  }

  /** Each file of the inputs, with the name that it gets in the work folder. */
  public static List<Case.Input> filesOf(List<Case.Input> inputs) throws IOException {
    List<Case.Input> files = new ArrayList<>();
    for (Case.Input input : inputs) {
      for (Path file : Trees.files(input.source(), path -> path.endsWith(".git"))) {
        files.add(
            new Case.Input(
                file, Path.of(input.target()).resolve(input.source().relativize(file)).toString()));
      }
    }
    return files;
  }
}
