package dev.ranksum.launch.local;

import dev.ranksum.files.Trees;
import dev.ranksum.launch.Launch;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import dev.ranksum.launch.Workplace;
import dev.ranksum.launch.runtimes.Runtimes;
import dev.ranksum.model.spec.Case;
import dev.ranksum.text.Digest;
import dev.ranksum.text.Glob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A case's folder on this machine. */
public final class LocalWorkplace implements Workplace {
  private final Case wanted;
  private final Path scratch;
  private final Path work;
  private final Runtimes.Setting setting;
  private final Supervisor supervisor;
  private final @Nullable Apptainer image;
  private @Nullable RestorableFolder built;

  LocalWorkplace(
      Case wanted,
      Path scratch,
      Runtimes.Setting setting,
      Supervisor supervisor,
      @Nullable Apptainer image)
      throws IOException {
    this.image = image;
    this.wanted = wanted;
    this.scratch = Files.createDirectories(scratch);
    this.work = Files.createDirectories(scratch.resolve("work"));
    this.setting = setting;
    this.supervisor = supervisor;
  }

  @Override
  public String identity() {
    return wanted.preparation().sourceRoot() + "\n" + wanted.site().setup() + "\n" + tools();
  }

  @Override
  public Map<String, String> tools() {
    return image == null ? Map.of() : Map.of("image", image.describe());
  }

  public Path work() {
    return work;
  }

  public @Nullable Apptainer image() {
    return image;
  }

  @Override
  public String sourceFolder() {
    return wanted.preparation().sourceRoot().toString();
  }

  @Override
  public Outcome ask(Step step) throws IOException {
    return run(step, work, Files.createDirectories(scratch.resolve("asked")));
  }

  @Override
  public Outcome makeShared(String build, Step step) throws IOException {
    // Jobs of the run that is being resumed may be using it.
    Path done = Path.of(sharedFolder(build) + ".done");
    if (Files.exists(done)) {
      return Outcome.DONE_BEFORE;
    }
    Outcome outcome = run(step, Files.createDirectories(Path.of(sharedFolder(build))));
    if (outcome.succeeded()) {
      Files.createFile(done);
    }
    return outcome;
  }

  @Override
  public void useShared(String build) {
    // Every local case sees the same folder.
  }

  @Override
  public void stage(List<Case.Input> inputs) throws IOException {
    for (Case.Input input : inputs) {
      Trees.copy(input.source(), work.resolve(input.target()));
    }
  }

  @Override
  public Outcome build(Step step) throws IOException {
    return run(step, work);
  }

  @Override
  public Launch launch(Step step, List<Glob> files) throws IOException {
    if (built == null) {
      built =
          new RestorableFolder(
              work,
              scratch.resolve("built"),
              wanted.schedule().warmup() + wanted.schedule().max() > 1);
    } else {
      built.restore();
    }
    Outcome outcome = run(step, work);
    return new Launch(
        outcome, Launch.select(work, files.isEmpty() ? Stream.empty() : built.written(), files));
  }

  private Outcome run(Step step, Path folder) throws IOException {
    return run(step, folder, scratch);
  }

  private Outcome run(Step step, Path folder, Path logs) throws IOException {
    return supervisor.run(image == null ? step : image.around(step, sourceFolder()), folder, logs);
  }

  @Override
  public void close() {
    Trees.discard(scratch.resolve("built"));
  }

  @Override
  public String sharedFolder(String build) {
    return setting
        .scratch()
        .resolve("builds")
        .resolve(build + "-" + Digest.of(identity()).substring(0, 8))
        .toString();
  }
}
