package dev.ranksum.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.ranksum.files.Trees;
import dev.ranksum.model.Project;
import dev.ranksum.model.Version;
import dev.ranksum.scenario.ScenarioFiles;
import dev.ranksum.text.Resource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The files with which a project starts to use Ranksum. */
public final class Starter {
  private static final List<String> IGNORED = List.of("/reports/latest/", "/reports/runs/");
  private static final Pattern CMAKE_PROGRAM =
      Pattern.compile("(?im)^\\s*add_executable\\s*\\(\\s*([\\w.+-]+|\\$\\{PROJECT_NAME})");
  private static final Pattern CMAKE_PROJECT =
      Pattern.compile("(?im)^\\s*project\\s*\\(\\s*([\\w.+-]+)");
  private static final Pattern CMAKE_FOLDER =
      Pattern.compile("(?im)^\\s*add_subdirectory\\s*\\(\\s*\"?(\\w[\\w-]*(?:/\\w[\\w-]*)*)");
  private static final Pattern CMAKE_OUTPUT =
      Pattern.compile(
          "(?im)^\\s*set\\s*\\(\\s*CMAKE_RUNTIME_OUTPUT_DIRECTORY\\s+\"?\\$\\{(?:CMAKE|PROJECT)_BINARY_DIR}/([\\w/-]+)");
  private static final Pattern MAKE_PROGRAM =
      Pattern.compile(
          "(?m)^(?!(?:all|default|clean|distclean|install|test|check|run|help)\\b)(\\w[\\w/+-]*)\\s*:(?!=)");

  private final Project project;
  private final List<String> done = new ArrayList<>();

  private Starter(Project project) {
    this.project = project;
  }

  /** Writes what is not there yet, and returns a line on each file. */
  public static List<String> write(Project project) throws IOException {
    Starter starter = new Starter(project);
    starter.writeAll();
    return starter.done;
  }

  private void writeAll() throws IOException {
    Map<String, String> lists = new LinkedHashMap<>();
    addCmakeLists("", lists);
    String cmake = String.join("", lists.values());
    String make = textOf("Makefile") + textOf("makefile") + textOf("GNUmakefile");
    Optional<String> program =
        cmake.isEmpty() ? first(MAKE_PROGRAM, make) : cmakeProgram(lists, cmake);
    boolean ownSettings =
        create(
            "ranksum.yaml",
            template(
                !cmake.isEmpty() ? "cmake.yaml" : !make.isEmpty() ? "make.yaml" : "plain.yaml"));
    boolean hasScenarios =
        Files.isDirectory(project.scenarios())
            && Trees.files(project.scenarios(), path -> false).stream()
                .anyMatch(ScenarioFiles::isScenario);
    if (hasScenarios) {
      done.add("kept    scenarios/");
    } else if (ownSettings && program.isPresent()) {
      boolean mpi = (cmake + make).toLowerCase(Locale.ROOT).matches("(?s).*(?<![a-z])mpi.*");
      create(
          "scenarios/starter/starter.scenario.yaml",
          template(mpi ? "mpi.scenario" : "command.scenario").replace("PROGRAM", program.get()));
      done.add("        It runs " + program.get() + ". Check that, and give it a small problem.");
    } else {
      create("scenarios/starter/starter.scenario.yaml", template("example.scenario"));
      done.add(
          "        It runs a stand-in, which tests nothing of yours. Put your program in its place.");
    }
    if (!create("pom.xml", template("pom.xml").replace("VERSION", Version.NUMBER))
        && !textOf("pom.xml").contains("ranksum-maven-plugin")) {
      done.add(
          "        For mvn verify to gate, add the plugin dev.ranksum:ranksum-maven-plugin:"
              + Version.NUMBER
              + " with its goal verify.");
    }
    ignoreReports();
  }

  /** Reads a folder's CMakeLists.txt, and that of each folder named in an add_subdirectory. */
  private void addCmakeLists(String folder, Map<String, String> lists) throws IOException {
    String text = textOf(folder + "CMakeLists.txt");
    lists.put(folder, text);
    for (MatchResult added : CMAKE_FOLDER.matcher(text).results().toList()) {
      addCmakeLists(folder + added.group(1) + "/", lists);
    }
  }

  /** The first program's path in the build folder. */
  private static Optional<String> cmakeProgram(Map<String, String> lists, String all) {
    Optional<String> output = first(CMAKE_OUTPUT, all).map(bin -> bin + "/");
    for (Map.Entry<String, String> list : lists.entrySet()) {
      Optional<String> name = first(CMAKE_PROGRAM, list.getValue());
      if (name.isPresent() && name.get().startsWith("$")) {
        name = first(CMAKE_PROJECT, list.getValue() + all);
      }
      if (name.isPresent()) {
        return Optional.of(output.orElse(list.getKey()) + name.get());
      }
    }
    return Optional.empty();
  }

  private boolean create(String name, String content) throws IOException {
    Path file = project.root().resolve(name);
    boolean fresh = !Files.exists(file, LinkOption.NOFOLLOW_LINKS);
    if (fresh) {
      Files.createDirectories(requireNonNull(file.getParent()));
      Files.writeString(file, content, StandardOpenOption.CREATE_NEW);
    }
    done.add((fresh ? "wrote   " : "kept    ") + name);
    return fresh;
  }

  private void ignoreReports() throws IOException {
    String rules = textOf(".gitignore");
    List<String> missing =
        IGNORED.stream()
            .filter(rule -> rules.lines().noneMatch(line -> line.strip().equals(rule)))
            .toList();
    if (!missing.isEmpty()) {
      Files.writeString(
          project.root().resolve(".gitignore"),
          (rules.isEmpty() || rules.endsWith("\n") ? "" : "\n") + String.join("\n", missing) + "\n",
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    }
    done.add(
        (missing.isEmpty() ? "kept    " : rules.isEmpty() ? "wrote   " : "added   two rules to ")
            + ".gitignore");
  }

  private String textOf(String name) throws IOException {
    Path file = project.root().resolve(name);
    return Files.isRegularFile(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
  }

  private static Optional<String> first(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1)).findFirst();
  }

  private static String template(String name) {
    String text = Resource.text(Starter.class, "starter/" + name);
    return (Cray.isLoaded() ? forCray(text) : text)
        + (name.endsWith(".yaml") ? Resource.text(Starter.class, "starter/testbeds.yaml") : "");
  }

  /** A scenario that required mpicc would be skipped there. */
  private static String forCray(String template) {
    return template
        .replace("mpicc", "cc")
        .replace("build: cmake ", "build: " + Cray.FOR_CMAKE + " && cmake ");
  }
}
