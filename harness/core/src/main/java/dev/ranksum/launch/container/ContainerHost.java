package dev.ranksum.launch.container;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.files.Trees;
import dev.ranksum.launch.Folders;
import dev.ranksum.launch.Launch;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.RunContext;
import dev.ranksum.launch.Step;
import dev.ranksum.launch.StepScript;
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
import dev.ranksum.model.Project;
import dev.ranksum.model.spec.Case;
import dev.ranksum.text.Glob;
import dev.ranksum.vcs.Git;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;

/** A case's container. Builds, launches and clocks are all inside it. */
final class ContainerHost implements BuildHost, SharedBuilds {
  private static final String WORK = "/ranksum/work";
  private static final String BUILT = "/ranksum/built";
  private static final String SOURCE = "/ranksum/source";
  private static final String BUILDS = "/ranksum/builds";
  private static final String KEPT = "/ranksum/kept";
  private static final String OUT = "/ranksum/out";

  /** For copying files, beyond a step's own timeout. */
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  private final Case wanted;
  private final Path scratch;
  private final BuildFolders builds;
  private final String image;
  private final Container container;
  private final ContainerRuntime runtime;
  private List<Case.Input> brought = List.of();

  ContainerHost(
      Case wanted,
      Path scratch,
      RunContext context,
      KeptFolders kept,
      String image,
      Container container,
      ContainerRuntime runtime) {
    this.wanted = wanted;
    this.scratch = scratch;
    this.image = image;
    this.container = container;
    this.runtime = runtime;
    builds =
        new BuildFolders(
            wanted, image + "\n" + wanted.site().setup(), context.scratch(), kept, false);
  }

  @Override
  public String identity() {
    return image + "\n" + wanted.preparation().sourceRoot() + "\n" + wanted.site().setup();
  }

  @Override
  public Map<String, String> tools() {
    String shortId = image.replace("sha256:", "").substring(0, 12);
    String name = requireNonNull(wanted.site().image()).name();
    return Map.of("image", name == null ? shortId : name + " (" + shortId + ")");
  }

  @Override
  public Folders folders() {
    return new Folders(SOURCE, WORK, build -> BUILDS + "/" + build);
  }

  @Override
  public RankStarter rankStarter() {
    return RankStarter.ON_ONE_MACHINE;
  }

  @Override
  public Outcome ask(Step step) throws IOException {
    return run(step, WORK, scratch.resolve("asked"));
  }

  @Override
  public SharedBuilds beginBuild() throws IOException {
    if (wanted.needsSource()) {
      bringSource(wanted.preparation().sourceRoot());
    }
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
    if (kept.isEmpty()) {
      return make(build, step.apply(SOURCE));
    }
    Inside inside = new Inside(build, kept.get());
    Outcome outcome = kept.get().make(step, inside, notes);
    if (outcome.succeeded() && !inside.built) {
      use(build);
    }
    return outcome;
  }

  private Outcome make(String build, Step step) throws IOException {
    Outcome outcome = run(step, BUILDS + "/" + build, scratch);
    if (outcome.succeeded()) {
      download(BUILDS + "/" + build, archiveOf(build));
    }
    return outcome;
  }

  @Override
  public void use(String build) throws IOException {
    upload(List.of(), BUILDS);
    upload(archiveOf(build), BUILDS);
    Optional<KeptFolder> kept = builds.kept(build);
    if (kept.isPresent()) {
      new Inside(build, kept.get()).bringCompilerLinks();
    }
  }

  @Override
  public StagedFolder stage(List<Case.Input> inputs) throws IOException {
    upload(inputs, WORK);
    return new StagedFolder(
        step -> run(step, WORK, scratch), (additions, tasks) -> ready(additions));
  }

  private ReadyFolder ready(List<Case.Input> additions) throws IOException {
    if (!additions.isEmpty()) {
      upload(additions, WORK);
    }
    return new InPlaceFolder(this, task -> run(task, WORK, StepScript.reset(WORK, BUILT), scratch));
  }

  @Override
  public void close() throws IOException {
    runtime.guard(() -> runtime.release(container));
  }

  private Outcome run(Step step, String folder, Path logs) throws IOException {
    return run(new Task(step, false, List.of(), 1), folder, "", logs).outcome();
  }

  private Launch run(Task task, String folder, String before, Path logs) throws IOException {
    Step step = task.step();
    List<Glob> files = task.files();
    return runtime.guarded(
        () -> {
          container.output(
              StepScript.command(before, step, task.after(), folder, OUT, files),
              step.timeout()
                  .plus(task.after().map(Step::timeout).orElse(Duration.ZERO))
                  .plus(PATIENCE));
          Path out = logs.resolve("out");
          Trees.delete(out);
          container.fetch(OUT, logs);
          return StepScript.results(step, out, files);
        });
  }

  /** In a git repository, what git ignores stays outside: it is mostly other builds. */
  private void bringSource(Path root) throws IOException {
    Project project = new Project(root);
    List<Path> top = Trees.children(project.root());
    List<Path> files =
        new Git(project.root())
            .files()
            .map(names -> names.stream().map(project.root()::resolve).toList())
            .orElse(top);
    List<Case.Input> now =
        files.stream()
            .filter(
                file ->
                    !project.isBookkeeping(file)
                        && !file.startsWith(project.reports())
                        && !file.startsWith(project.references()))
            .map(file -> new Case.Input(file, project.root().relativize(file).toString()))
            .toList();
    Set<String> present =
        now.stream()
            .filter(file -> Files.exists(file.source()))
            .map(Case.Input::target)
            .collect(toSet());
    remove(
        brought.stream()
            .map(Case.Input::target)
            .filter(name -> !present.contains(name))
            .map(name -> SOURCE + "/" + name)
            .toList());
    upload(now, SOURCE);
    brought = now;
  }

  private void remove(List<String> paths) throws IOException {
    if (!paths.isEmpty()) {
      runtime.guarded(
          () ->
              container.output(
                  Stream.concat(Stream.of("rm", "-rf", "--"), paths.stream()).toList(), PATIENCE));
    }
  }

  private void upload(List<Case.Input> inputs, String folder) throws IOException {
    Path archive = scratch.resolve("upload.tar");
    Tar.pack(inputs, folder.substring(1), archive);
    upload(archive, "/");
    Files.delete(archive);
  }

  private void upload(Path archive, String folder) throws IOException {
    runtime.guard(() -> container.upload(archive, folder));
  }

  private void download(String folder, Path archive) throws IOException {
    runtime.guard(() -> container.download(folder, archive));
  }

  private Path archiveOf(String build) throws IOException {
    Path archive =
        builds
            .kept(build)
            .map(kept -> kept.path().resolve("build.tar"))
            .orElseGet(() -> Path.of(builds.inRun(build) + ".tar"));
    Files.createDirectories(requireNonNull(archive.getParent()));
    return archive;
  }

  /** Runs a kept build in the container. Its products and its cache are kept as archives. */
  private final class Inside implements Workplace {
    private final String name;
    private final KeptFolder kept;
    private final String home;
    private final String folder;
    private final Path links;
    private boolean built;

    Inside(String name, KeptFolder kept) {
      this.name = name;
      this.kept = kept;
      home = KEPT + "/" + name;
      folder = BUILDS + "/" + name;
      links = kept.path().resolve("bin.tar");
    }

    @Override
    public String image() {
      return image;
    }

    @Override
    public Places enter(Path sources) throws IOException {
      if (wanted.needsSource() && !sources.equals(wanted.preparation().sourceRoot())) {
        bringSource(sources);
      }
      bringCompilerLinks();
      return new Places(home, folder, SOURCE);
    }

    /** The products may name a compiler by its link to ccache. */
    void bringCompilerLinks() throws IOException {
      if (Files.exists(links)) {
        upload(List.of(), home);
        upload(links, home);
      }
    }

    @Override
    public Outcome ask(Step step) throws IOException {
      upload(
          Trees.children(kept.notes()).stream()
              .map(note -> new Case.Input(note, note.toFile().getName()))
              .toList(),
          home + "/notes");
      Outcome outcome = run(step, folder, scratch.resolve("asked"));
      fetchNotes();
      return outcome;
    }

    @Override
    public Outcome build(Step step) throws IOException {
      built = true;
      remove(List.of(folder, home));
      Path cache = Files.createDirectories(kept.cache()).resolve("cache.tar");
      for (String part : List.of("notes", "bin", "cache")) {
        upload(List.of(), home + "/" + part);
      }
      if (Files.exists(cache)) {
        upload(cache, home);
      }
      Outcome outcome = make(name, step);
      download(home + "/bin", links);
      download(home + "/cache", cache);
      fetchNotes();
      return outcome;
    }

    private void fetchNotes() throws IOException {
      runtime.guard(() -> container.fetch(home + "/notes", kept.home()));
    }
  }
}
