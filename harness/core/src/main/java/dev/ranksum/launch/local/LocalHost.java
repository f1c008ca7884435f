package dev.ranksum.launch.local;

import dev.ranksum.files.Trees;
import dev.ranksum.launch.Folders;
import dev.ranksum.launch.Launch;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.RunContext;
import dev.ranksum.launch.Step;
import dev.ranksum.launch.keep.BuildFolders;
import dev.ranksum.launch.keep.KeptFolder;
import dev.ranksum.launch.keep.KeptFolders;
import dev.ranksum.launch.keep.Workplace;
import dev.ranksum.launch.stage.BuildHost;
import dev.ranksum.launch.stage.InPlaceFolder;
import dev.ranksum.launch.stage.RankStarter;
import dev.ranksum.launch.stage.ReadyFolder;
import dev.ranksum.launch.stage.SharedBuilds;
import dev.ranksum.launch.stage.StagedFolder;
import dev.ranksum.launch.stage.Task;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.RuntimeName;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Builds a case on this machine, bare or in an Apptainer image. */
public final class LocalHost implements BuildHost, SharedBuilds {
  private final Case wanted;
  private final Path scratch;
  private final Path work;
  private final BuildFolders builds;
  private final Supervisor supervisor;
  private final @Nullable Apptainer image;
  private final CopiedInputs inputs;
  private @Nullable RestorableFolder restorable;

  LocalHost(
      Case wanted,
      Path scratch,
      RunContext context,
      KeptFolders kept,
      Supervisor supervisor,
      @Nullable Apptainer image)
      throws IOException {
    this.image = image;
    this.wanted = wanted;
    this.scratch = Files.createDirectories(scratch);
    this.work = Files.createDirectories(scratch.resolve("work"));
    String runtime = wanted.site().runtime();
    builds =
        new BuildFolders(
            wanted,
            String.join("\n", runtime, wanted.site().setup(), tools().toString()),
            context.scratch(),
            kept,
            !Set.of(Defaults.RUNTIME, RuntimeName.APPTAINER).contains(runtime));
    inputs = new CopiedInputs(scratch.resolve("clock"));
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
  public Folders folders() {
    return new Folders(
        wanted.preparation().sourceRoot().toString(), work.toString(), this::sharedFolder);
  }

  @Override
  public RankStarter rankStarter() {
    return RankStarter.ON_ONE_MACHINE;
  }

  @Override
  public Outcome ask(Step step) throws IOException {
    if (restorable != null) {
      restorable.mayChange();
    }
    return run(step, work, Files.createDirectories(scratch.resolve("asked")));
  }

  @Override
  public SharedBuilds beginBuild() {
    return this;
  }

  @Override
  public String keyOf(String build) {
    return builds.inRun(build).toString();
  }

  @Override
  public Outcome make(String build, Function<String, Step> step, IOConsumer<String> notes)
      throws IOException {
    Optional<KeptFolder> kept = builds.kept(build);
    if (kept.isPresent()) {
      return kept.get().make(step, new ThisMachine(kept.get()), notes);
    }
    // Jobs of a run that is being resumed may be using the build.
    Path done = Path.of(sharedFolder(build) + ".done");
    if (Files.exists(done)) {
      return Outcome.DONE_BEFORE;
    }
    Outcome outcome =
        run(step.apply(folders().source()), Files.createDirectories(builds.inRun(build)), scratch);
    if (outcome.succeeded()) {
      Files.createFile(done);
    }
    return outcome;
  }

  @Override
  public void use(String build) {
    // Every local case sees the same folder.
  }

  @Override
  public StagedFolder stage(List<Case.Input> files) throws IOException {
    copyIn(files);
    return new StagedFolder(this::runInWorkFolder, this::ready);
  }

  public void copyIn(List<Case.Input> files) throws IOException {
    inputs.copy(files, work);
  }

  public Outcome runInWorkFolder(Step step) throws IOException {
    return run(step, work, scratch);
  }

  private ReadyFolder ready(List<Case.Input> additions, List<Task> tasks) throws IOException {
    copyIn(additions);
    RestorableFolder folder =
        new RestorableFolder(
            work, inputs, scratch.resolve("built"), tasks.stream().mapToInt(Task::times).sum() > 1);
    restorable = folder;
    return new InPlaceFolder(this, task -> launch(task, folder));
  }

  private Launch launch(Task task, RestorableFolder folder) throws IOException {
    folder.beforeLaunch();
    Outcome outcome = runInWorkFolder(task.step());
    Optional<Outcome> after = Optional.empty();
    if (outcome.succeeded() && task.after().isPresent()) {
      after =
          Optional.of(
              run(task.after().get(), work, Files.createDirectories(scratch.resolve("after"))));
      try (OutputStream out = Files.newOutputStream(outcome.stdout(), StandardOpenOption.APPEND)) {
        Files.copy(after.get().stdout(), out);
      }
    }
    Stream<Path> written = task.files().isEmpty() ? Stream.empty() : folder.written();
    return new Launch(outcome, after, Launch.select(work, written, task.files()));
  }

  private Outcome run(Step step, Path folder, Path logs) throws IOException {
    return supervisor.run(
        image == null ? step : image.around(step, folders().source()), folder, logs);
  }

  private String sharedFolder(String build) {
    return builds.kept(build).map(KeptFolder::path).orElseGet(() -> builds.inRun(build)).toString();
  }

  /** Runs a kept build where its folder lies. */
  private final class ThisMachine implements Workplace {
    private final KeptFolder kept;

    ThisMachine(KeptFolder kept) {
      this.kept = kept;
    }

    @Override
    public String image() {
      return image == null ? "" : image.version();
    }

    @Override
    public Places enter(Path sources) {
      return new Places(kept.home().toString(), kept.path().toString(), sources.toString());
    }

    @Override
    public Outcome ask(Step step) throws IOException {
      return run(step, kept.path(), Files.createDirectories(scratch.resolve("asked")));
    }

    @Override
    public Outcome build(Step step) throws IOException {
      return run(step, kept.path(), scratch);
    }
  }

  @Override
  public void close() {
    Trees.discard(scratch.resolve("built"));
  }
}
