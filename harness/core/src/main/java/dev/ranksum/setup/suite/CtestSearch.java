package dev.ranksum.setup.suite;

import dev.ranksum.files.Text;
import dev.ranksum.setup.build.Build;
import dev.ranksum.setup.build.BuildSystem;
import dev.ranksum.setup.build.Built;
import dev.ranksum.setup.build.CmakeFolder;
import dev.ranksum.setup.build.Remedies;
import dev.ranksum.setup.trial.Reply;
import dev.ranksum.setup.trial.Workshop;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds a project's CTest suite, and the build that it needs. A build that works is made once. */
public final class CtestSearch {
  private static final int MOST_REMEDIES = 3;
  private static final Reply OUT_OF_TIME = new Reply(false, true, 0, "");
  private static final Pattern HAS_TESTS =
      Pattern.compile(
          "(?im)^[^#\\n]*(enable_testing|include\\s*\\(\\s*ctest|add_\\w*test\\w*\\s*\\(|discover_tests)");

  private final Workshop workshop;
  private final Consumer<String> progress;
  private final SwitchSearch switches;
  private CmakeRecipe recipe;
  private Path folder;

  /**
   * A suite with its build.
   *
   * @param folder where the trial build lies; empty if it did not succeed
   */
  public record Found(FoundSuite suite, Build build, Optional<Path> folder) {}

  private CtestSearch(
      Workshop workshop, CmakeRecipe recipe, SwitchSearch switches, Consumer<String> progress)
      throws IOException {
    this.workshop = workshop;
    this.recipe = recipe;
    this.switches = switches;
    this.progress = progress;
    this.folder = emptyFolder(workshop);
  }

  /** The libraries of its targets tell whether the suite has Kokkos or OpenMP. */
  private static Path emptyFolder(Workshop workshop) throws IOException {
    Path folder = workshop.emptyFolder("built");
    new CmakeFolder(folder).askForTargets();
    return folder;
  }

  /**
   * The project's own CMake build, if its files speak of tests. It only reads. One that lies
   * beneath another system's build is most often a library of others.
   */
  public static Optional<Build> likelyIn(Path root, List<Build> offered) throws IOException {
    for (Build build : offered) {
      boolean own =
          build.folder().equals(offered.get(0).folder())
              || build.folder().matches("src|source|cmake");
      if (build.system() == BuildSystem.CMAKE && own) {
        for (Path file : ProjectFiles.in(root, "CMakeLists\\.txt|.*\\.cmake")) {
          if (HAS_TESTS.matcher(Text.read(file)).find()) {
            return Optional.of(build);
          }
        }
      }
    }
    return Optional.empty();
  }

  /** The suite as it is most often turned on, where nothing may run. */
  public static Found untried(Build plain) {
    CmakeCache none = new CmakeCache(List.of());
    return unconfigured(CmakeRecipe.of(plain).withRanksOf(none), OUT_OF_TIME, none);
  }

  private static Found unconfigured(CmakeRecipe recipe, Reply reply, CmakeCache cache) {
    Configured guess =
        Configured.failed(List.of(new Switch("BUILD_TESTING", false, "")), reply, cache);
    String toDo =
        reply.timedOut()
            ? "check that the build in ranksum.yaml turns the tests on. It was not tried."
            : failed(reply);
    return new Found(
        new FoundSuite(
            "ctest",
            "app",
            List.of(),
            true,
            false,
            false,
            OptionalInt.empty(),
            List.of(),
            Optional.of(toDo)),
        recipe.building(guess),
        Optional.empty());
  }

  /** Empty if no build of the project has tests. */
  public static Optional<Found> in(Workshop workshop, Build plain, Consumer<String> progress)
      throws IOException {
    Configurer configurer = new Configurer(workshop, plain);
    Configured defaults = configurer.first();
    if (defaults.reply().succeeded()) {
      return configured(workshop, configurer, defaults, progress);
    }
    progress.accept("built   with " + plain.describe() + ": " + defaults.reply().ending());
    // Some projects do not configure without MPI's compilers, or without a build type.
    Optional<Build> mended =
        Remedies.forFailure(new Built(plain, configurer.folder(), defaults.reply(), List.of()));
    for (Build other :
        Stream.concat(mended.stream(), Stream.of(plain.with("-DCMAKE_BUILD_TYPE=Release")))
            .toList()) {
      Configurer again = new Configurer(workshop, other);
      Configured second = again.first();
      if (second.reply().succeeded()) {
        return configured(workshop, again, second, progress);
      }
    }
    return Optional.of(unconfigured(configurer.recipe(), defaults.reply(), defaults.cache()));
  }

  private static Optional<Found> configured(
      Workshop workshop, Configurer configurer, Configured defaults, Consumer<String> progress)
      throws IOException {
    Build plain = configurer.recipe().plain();
    String topFile = Text.read(workshop.source().resolve(plain.folder()).resolve("CMakeLists.txt"));
    SwitchSearch switches = new SwitchSearch(configurer, topFile, progress);
    Configured wanted = switches.from(defaults);
    if (wanted.tests().count() == 0 && switches.toDo().isEmpty()) {
      return workshop.isOutOfTime()
          ? Optional.of(unconfigured(configurer.recipe(), OUT_OF_TIME, defaults.cache()))
          : none(progress);
    }
    return new CtestSearch(workshop, configurer.recipe(), switches, progress)
        .build(wanted, defaults);
  }

  /** If the build fails, it is tried without each switch in turn, and then without any. */
  private Optional<Found> build(Configured wanted, Configured defaults) throws IOException {
    Reply reply = withRemedies(wanted);
    if (reply.succeeded() || reply.timedOut() || wanted.flipped().isEmpty()) {
      return found(wanted, reply);
    }
    List<Switch> lastFirst = new ArrayList<>(wanted.flipped());
    Collections.reverse(lastFirst);
    for (Switch one : lastFirst) {
      Configured fewer = switches.without(one, wanted);
      if (fewer.tests().count() > 0 && builds(fewer)) {
        return instead(fewer, wanted, reply);
      }
    }
    if ((lastFirst.size() > 1 || defaults.tests().count() == 0) && builds(defaults)) {
      return instead(defaults, wanted, reply);
    }
    return found(wanted, reply);
  }

  private Optional<Found> instead(Configured fewer, Configured wanted, Reply failure)
      throws IOException {
    wanted.flipped().stream()
        .filter(one -> !fewer.flipped().contains(one))
        .forEach(one -> switches.drop(one, failure, failure.ending()));
    return found(fewer, new Reply(true, false, 0, ""));
  }

  /** Builds in the same folder, which keeps the objects that a switch does not change. */
  private boolean builds(Configured project) throws IOException {
    Configurer.forgetSettings(workshop, folder);
    return withRemedies(project).succeeded();
  }

  private Reply withRemedies(Configured project) throws IOException {
    for (int remedies = 0; ; remedies++) {
      Reply reply = workshop.run(recipe.building(project).script(workshop.source()), folder);
      progress.accept("built   with " + recipe.plain().describe() + ": " + reply.ending());
      Optional<Build> mended =
          reply.succeeded() || reply.timedOut() || remedies == MOST_REMEDIES
              ? Optional.empty()
              : Remedies.forFailure(new Built(recipe.plain(), folder, reply, List.of()));
      if (mended.isEmpty()) {
        return reply;
      }
      recipe = new CmakeRecipe(mended.get(), recipe.ranks());
      folder = emptyFolder(workshop);
    }
  }

  private Optional<Found> found(Configured project, Reply reply) throws IOException {
    // Some frameworks list their tests only once they are built.
    int count =
        (reply.succeeded() ? TestFiles.in(workshop, folder, project.cache()) : project.tests())
            .count();
    if (count == 0 && switches.toDo().isEmpty()) {
      return none(progress);
    }
    FoundSuite suite =
        new FoundSuite(
            "ctest",
            project.tests().arguments(),
            List.of(),
            project.mpi() || new CmakeFolder(folder).hasMpiCompiler(),
            new CmakeFolder(folder).hasKokkos(),
            new CmakeFolder(folder).hasOpenMp(),
            OptionalInt.of(count),
            notes(project, reply),
            reply.succeeded() || reply.timedOut() ? switches.toDo() : Optional.of(failed(reply)));
    return Optional.of(
        new Found(
            suite,
            recipe.building(project),
            reply.succeeded() ? Optional.of(folder) : Optional.empty()));
  }

  private static Optional<Found> none(Consumer<String> progress) {
    progress.accept(
        "found   no test of CTest. To gate a suite, turn it on in the build of ranksum.yaml, and write \"ctest: app\" in a scenario.");
    return Optional.empty();
  }

  private static String failed(Reply reply) {
    return "give the build in ranksum.yaml the options that it needs. It failed: " + reply.cause();
  }

  private List<String> notes(Configured project, Reply reply) {
    List<String> notes = new ArrayList<>();
    if (reply.timedOut()) {
      notes.add(
          "The build in ranksum.yaml was not tried to its end. --try-for gives init more time.");
    }
    if (recipe.pinsTheRanksOf(project)) {
      notes.add(
          "The build sets %s to %s, so that the tests are the same on every machine."
              .formatted(CmakeRecipe.RANKS, recipe.ranks()));
    }
    if (project.countsCores()) {
      notes.add(
          "The project's CMake code counts the machine's cores. If a test's ranks follow from that, its baseline holds only on machines with as many.");
    }
    project
        .processorFlag()
        .map(
            flag ->
                "The project compiles with "
                    + flag
                    + ", so its work may differ on another processor. In CI, judge it with --against.")
        .ifPresent(notes::add);
    if (!project.programs().singles().isEmpty()) {
      notes.add(
          "No target builds all test programs without running them, so the build in ranksum.yaml names each. Add those of new tests there.");
    }
    if (project.installs() == Configured.Installing.UNSAFE) {
      notes.add(
          "Some tests need the project installed, and will fail. The build does not install it, since that may write outside the build's folder.");
    }
    return notes;
  }
}
