package dev.ranksum.setup.suite;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ranksum.files.Text;
import dev.ranksum.setup.build.Build;
import dev.ranksum.setup.build.CmakeFolder;
import dev.ranksum.setup.suite.Configured.Installing;
import dev.ranksum.setup.trial.Reply;
import dev.ranksum.setup.trial.Workshop;
import dev.ranksum.text.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Configures a CMake project with one set of switches after another, and builds nothing. */
final class Configurer {
  private static final Pattern MPI_LIBRARY = Pattern.compile("(/lib|-l)mpi");
  private static final Pattern LAUNCHER = Pattern.compile("\\b(mpiexec|mpirun|srun)\\b");
  private static final Pattern DESTINATION = Pattern.compile("DESTINATION \"(/[^\"]*)\"");

  private static final Pattern OPTION =
      Pattern.compile("^([^(]*)\\([0-9]+\\): +option\\(([^ ]+)", Pattern.CASE_INSENSITIVE);
  private static final Pattern OWN_COMMAND =
      Pattern.compile("(?i)execute_process\\s*\\((?!COMMAND \"[^\"]*strip\")");

  private final Workshop workshop;
  private final Path folder;
  private CmakeRecipe recipe;
  private String startingCache = "";

  Configurer(Workshop workshop, Build plain) throws IOException {
    this.workshop = workshop;
    this.folder = workshop.emptyFolder("configured");
    this.recipe = CmakeRecipe.of(plain);
    new CmakeFolder(folder).askForTargets();
  }

  Path folder() {
    return folder;
  }

  CmakeRecipe recipe() {
    return recipe;
  }

  /** The project's defaults. */
  Configured first() throws IOException {
    Configured first = configure(List.of(), "");
    recipe = recipe.withRanksOf(first.cache());
    startingCache = first.cache().withoutSwitches();
    return first.reply().succeeded() && recipe.changesTheRanksOf(first.cache())
        ? with(List.of())
        : first;
  }

  /** It starts from what the defaults found, and keeps nothing that another switch has found. */
  Configured with(List<Switch> flipped) throws IOException {
    forgetSettings(workshop, folder);
    Files.writeString(folder.resolve("CMakeCache.txt"), startingCache);
    return configure(flipped, " -DFETCHCONTENT_UPDATES_DISCONNECTED=ON");
  }

  /** Lets a folder be configured again as if it were empty. */
  static void forgetSettings(Workshop workshop, Path folder) throws IOException {
    workshop.delete(folder.resolve("CMakeCache.txt"));
    for (Path file : TestFiles.named(folder, TestFiles.NAME)) {
      workshop.delete(file);
    }
  }

  private Configured configure(List<Switch> flipped, String arguments) throws IOException {
    Build build = recipe.configuring(flipped).with("--trace --trace-redirect=trace" + arguments);
    Reply reply =
        workshop.run(
            "! command -v make >/dev/null || export CMAKE_GENERATOR='Unix Makefiles'\n"
                + build.script(workshop.source()),
            folder);
    CmakeFolder cmake = new CmakeFolder(folder);
    CmakeCache cache = CmakeCache.parse(cmake.cache());
    if (!reply.succeeded()) {
      return Configured.failed(flipped, reply, cache);
    }
    List<JsonNode> targets = cmake.descriptions();
    TestFiles tests = TestFiles.in(workshop, folder, cache);
    return new Configured(
        flipped,
        reply,
        cache,
        tests,
        TestPrograms.of(folder, targets, tests),
        flags(targets),
        foreignOptions(),
        cmake.hasMpiCompiler()
            || LAUNCHER.matcher(tests.text()).find()
            || targets.stream().anyMatch(one -> MPI_LIBRARY.matcher(one.path("link") + "").find()),
        traced("ProcessorCount\\(|cmake_host_system_information\\(.*_CORES").stream()
            .anyMatch(place -> !place.startsWith("/")),
        installing(tests));
  }

  /** The places where such commands ran. Those in the project start from its root. */
  private Set<String> traced(String commands) throws IOException {
    String pattern = Shell.quote("^[^(]*\\([0-9]+\\): +(" + commands + ")");
    String trace = Shell.quote(folder.resolve("trace").toString());
    return workshop
        .ask("grep -a -i -E " + pattern + " " + trace + " | cut -d : -f 1 | sort -u")
        .output()
        .lines()
        .collect(toSet());
  }

  /** The tests of a library that FetchContent has brought are not the project's. */
  private Set<String> foreignOptions() throws IOException {
    String trace = Shell.quote(folder.resolve("trace").toString());
    Set<String> own = new HashSet<>();
    Set<String> foreign = new HashSet<>();
    String lines =
        workshop
            .ask("grep -a -i -o -E " + Shell.quote(OPTION.pattern()) + " " + trace + " | sort -u")
            .output();
    for (Matcher option : lines.lines().map(OPTION::matcher).filter(Matcher::find).toList()) {
      (option.group(1).startsWith(folder + "/") ? foreign : own).add(option.group(2));
    }
    foreign.removeAll(own);
    return foreign;
  }

  private static Set<String> flags(List<JsonNode> targets) {
    Set<String> flags = new HashSet<>();
    for (JsonNode target : targets) {
      for (JsonNode group : target.path("compileGroups")) {
        flags.add("language=" + group.path("language").asText());
        for (JsonNode fragment : group.path("compileCommandFragments")) {
          flags.addAll(List.of(fragment.path("fragment").asText().split("\\s+", -1)));
        }
      }
    }
    return flags;
  }

  private Installing installing(TestFiles tests) throws IOException {
    String prefix = folder.resolve(CmakeRecipe.PREFIX).toString();
    if (!Pattern.compile(Pattern.quote(prefix) + "(?![\\w.-])").matcher(tests.text()).find()) {
      return Installing.NEEDLESS;
    }
    for (Path file : TestFiles.named(folder, "cmake_install.cmake")) {
      String script = Text.read(file);
      if (OWN_COMMAND.matcher(script).find()
          || DESTINATION
              .matcher(script)
              .results()
              .anyMatch(place -> !Path.of(place.group(1)).normalize().startsWith(folder))) {
        return Installing.UNSAFE;
      }
    }
    return Installing.NEEDED;
  }
}
