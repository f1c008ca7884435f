package dev.ranksum.run.base;

import dev.ranksum.launch.batch.Scheduler;
import dev.ranksum.launch.runtimes.Runtimes;
import dev.ranksum.model.Project;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Program;
import dev.ranksum.vcs.Git;
import dev.ranksum.vcs.Links;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the base's case use the base's own files. It lists those that must be borrowed from the
 * work tree.
 */
final class Borrowing {
  private final Project today;
  private final Project base;
  private final Path todaysRoot;
  private final Path workTree;
  private final Path baseRoot;
  private @Nullable Set<Path> ignored;
  private @Nullable List<String> linked;

  Borrowing(Project today, Project base) {
    this.today = today;
    this.base = base;
    todaysRoot = real(today.root());
    workTree = real(new Git(today.root()).top());
    baseRoot = real(base.root());
  }

  /**
   * The ways to run the base's case, to be tried in order. The first borrows as little as it can.
   * The second also borrows the inputs that git ignores, which may be products of today's sources.
   */
  List<BaseCase> complete(Case theirs, Case ours, List<String> already) throws IOException {
    List<Case.Input> generated = generated(ours, theirs.preparation().inputs());
    String command = String.valueOf(Recipe.of(theirs).get("command"));
    List<Case.Input> named =
        generated.stream()
            .filter(
                input -> theirs.preparation().build() == null && command.contains(input.target()))
            .toList();
    BaseCase sparing = complete(theirs, ours, already, named);
    return named.equals(generated)
        ? List.of(sparing)
        : List.of(sparing, complete(theirs, ours, already, generated));
  }

  private BaseCase complete(
      Case theirs, Case ours, List<String> already, List<Case.Input> generated) throws IOException {
    Set<String> borrowed = new LinkedHashSet<>(already);
    if (todaysRoot.equals(baseRoot)) {
      borrowed.add("everything, since it is the same folder");
    }
    List<Case.Input> inputs = new ArrayList<>(theirs.preparation().inputs());
    inputs.addAll(generated);
    for (Case.Input file : Recipe.filesOf(List.copyOf(inputs))) {
      if (isTodays(file.source())) {
        Path own = baseRoot.resolve(todaysRoot.relativize(real(file.source()))).normalize();
        if (Files.isRegularFile(own) && !isTodays(own)) {
          inputs.add(new Case.Input(own, file.target()));
        } else {
          borrowed.add(name(file.source()));
        }
      }
    }
    if (theirs.program() instanceof Program.Replay replay) {
      replay.files().stream().filter(this::isTodays).map(this::name).forEach(borrowed::add);
    }
    if (theirs.needsSource()) {
      borrowed.addAll(linked());
    }
    WorkTreePaths.in(
            String.join("\n", Recipe.of(theirs).values()),
            List.of(today.root(), workTree),
            System.getenv())
        .stream()
        .filter(this::isTodays)
        .map(this::name)
        .forEach(borrowed::add);
    Case.Site site = site(theirs, ours, borrowed);
    return new BaseCase(
        theirs.with(site, inputs, theirs.preparation().uses()),
        List.copyOf(borrowed),
        borrowed.stream().filter(name -> isStartedBy(theirs, name)).toList());
  }

  private boolean isStartedBy(Case theirs, String borrowed) {
    File file = new File(todaysRoot.toFile(), borrowed);
    return file.isFile()
        && file.canExecute()
        && String.valueOf(Recipe.of(theirs).get("command")).contains(file.getName());
  }

  boolean isTodays(Path file) {
    Path real = real(file);
    return real.startsWith(workTree)
        && !real.startsWith(todaysRoot.resolve(today.root().relativize(today.runs())))
        && !(real.startsWith(baseRoot) && baseRoot.startsWith(workTree));
  }

  /** Inputs that git ignores were made before the run, and are in no commit. */
  private List<Case.Input> generated(Case ours, List<Case.Input> theirs) throws IOException {
    Set<String> present = new HashSet<>();
    theirs.forEach(input -> present.add(input.target()));
    Recipe.filesOf(theirs).forEach(file -> present.add(file.target()));
    List<Case.Input> generated = new ArrayList<>();
    for (Case.Input input : ours.preparation().inputs()) {
      for (Case.Input part :
          present.contains(input.target()) ? Recipe.filesOf(List.of(input)) : List.of(input)) {
        if (!present.contains(part.target()) && isIgnored(part.source())) {
          generated.add(part);
        }
      }
    }
    return generated;
  }

  private synchronized boolean isIgnored(Path file) {
    if (ignored == null) {
      ignored = new HashSet<>();
      new Git(today.root()).ignored().stream().map(today.root()::resolve).forEach(ignored::add);
    }
    return Stream.iterate(file, Objects::nonNull, Path::getParent).anyMatch(ignored::contains);
  }

  /** The base's links into the work tree, which a build from its sources may follow. */
  private synchronized List<String> linked() throws IOException {
    if (linked == null) {
      linked =
          Links.beneath(base.root(), base::isBookkeeping).stream()
              .filter(this::isTodays)
              .map(this::name)
              .toList();
    }
    return linked;
  }

  /** Both sides need the same nodes, and an image that was built before the run is in no commit. */
  private Case.Site site(Case theirs, Case ours, Set<String> borrowed) {
    Case.Site site = theirs.site();
    String runtime = ours.site().runtime();
    if (!site.runtime().equals(runtime)
        && Runtimes.schedulers().stream()
            .map(Scheduler::name)
            .anyMatch(List.of(site.runtime(), runtime)::contains)) {
      borrowed.add("the runtime " + runtime + " with its image");
      return new Case.Site(
          runtime, ours.site().image(), site.setup(), site.env(), ours.site().batch(), site.jobs());
    }
    Case.Image image = site.image();
    String name = image == null ? null : image.name();
    if (image != null
        && name != null
        && Path.of(name).startsWith(base.root())
        && !Files.exists(Path.of(name))) {
      Path built = today.root().resolve(base.root().relativize(Path.of(name)));
      borrowed.add(name(built));
      return new Case.Site(
          site.runtime(),
          new Case.Image(built.toString(), null, image.buildArgs(), image.apptainerArgs()),
          site.setup(),
          site.env(),
          site.batch(),
          site.jobs());
    }
    return site;
  }

  private String name(Path file) {
    return real(file).equals(todaysRoot)
        ? "the work tree"
        : todaysRoot.relativize(real(file)).toString();
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException absent) {
      return path.normalize();
    }
  }
}
