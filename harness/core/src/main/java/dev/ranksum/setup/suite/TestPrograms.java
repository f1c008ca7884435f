package dev.ranksum.setup.suite;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ranksum.files.Text;
import dev.ranksum.text.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The targets that build the tests' programs where a plain build leaves them out. CMake's file API
 * says neither what a plain build makes nor what a target runs, so its makefiles are read too.
 *
 * @param groups targets such as {@code build_tests}, which a new test joins
 * @param singles the programs that are in no such group
 */
record TestPrograms(List<String> groups, List<String> singles) {
  static final TestPrograms NONE = new TestPrograms(List.of(), List.of());

  private static final Pattern RULE = Pattern.compile("(?m)^((?:\\S+/)?all): (\\S+/all)$");
  private static final Pattern OF_TESTS =
      Pattern.compile("(?i)((build|all|unit|compile)[_-]?)*(test(s|ing|suite)|check)([_-].*)?");

  /** A test that builds a target may expect that to fail. */
  private static final Pattern BUILT_BY_A_TEST =
      Pattern.compile("\"(?:--target|-t|--build-target|\\S*make)\" \"([^\"]+)\"");

  private static final Pattern WORD = Pattern.compile("[\\w.+-]+");
  private static final Pattern COMMAND = Pattern.compile("(?m)^\\t(.*)$");
  private static final Pattern RUNS_NO_TEST =
      Pattern.compile(
          "@?(cd \\S+ && )?(\\$\\(CMAKE_COMMAND\\) "
              + "|\\S*cmake -E (copy\\w*|make_directory|create_symlink|touch|echo) )[^&;]*");

  private record Target(String name, String type, String file, String folder) {
    static Target of(JsonNode description) {
      String name = description.path("name").asText();
      String build = description.at("/paths/build").asText();
      return new Target(
          name,
          description.path("type").asText(),
          description.path("nameOnDisk").asText(name),
          (build.equals(".") ? "" : build + "/") + "CMakeFiles/" + name + ".dir");
    }

    String rule() {
      return folder + "/all";
    }

    boolean isUtility() {
      return type.equals("UTILITY");
    }
  }

  /** What each rule of the top makefile needs first. */
  private record Graph(Map<String, List<String>> needs) {
    Set<String> madeBy(Collection<String> rules) {
      Set<String> made = new HashSet<>(rules);
      Deque<String> open = new ArrayDeque<>(rules);
      while (!open.isEmpty()) {
        needs.getOrDefault(open.pop(), List.of()).stream().filter(made::add).forEach(open::push);
      }
      return made;
    }

    Set<String> madeBy(Target target) {
      return madeBy(List.of(target.rule()));
    }
  }

  static TestPrograms of(Path folder, List<JsonNode> descriptions, TestFiles tests)
      throws IOException {
    Path makefile = folder.resolve("CMakeFiles/Makefile2");
    if (!Files.isRegularFile(makefile)) {
      return NONE;
    }
    Graph graph = new Graph(new HashMap<>());
    for (MatchResult rule : RULE.matcher(Text.read(makefile)).results().toList()) {
      graph.needs.computeIfAbsent(rule.group(1), unused -> new ArrayList<>()).add(rule.group(2));
    }
    Set<String> byDefault = graph.madeBy(List.of("all"));
    List<Target> left =
        descriptions.stream()
            .map(Target::of)
            .filter(target -> !byDefault.contains(target.rule()) && Shell.isPlain(target.name))
            .sorted(Comparator.comparing(Target::name))
            .toList();
    List<Target> wanted = new ArrayList<>(wanted(left, graph, tests));
    // What a program needs, such as a generated header, runs no test.
    Set<String> forPrograms = graph.madeBy(wanted.stream().map(Target::rule).toList());
    List<String> groups = new ArrayList<>();
    for (Target group : largestFirst(left, graph, wanted)) {
      Set<String> made = graph.madeBy(group);
      List<Target> steps =
          left.stream()
              .filter(step -> made.contains(step.rule()) && !forPrograms.contains(step.rule()))
              .toList();
      if (runNoTest(folder, steps) && wanted.removeIf(program -> made.contains(program.rule()))) {
        groups.add(group.name);
      }
    }
    return new TestPrograms(groups, wanted.stream().map(Target::name).toList());
  }

  /** The programs that a test names, and those that a target such as {@code check} needs. */
  private static List<Target> wanted(List<Target> left, Graph graph, TestFiles tests) {
    Set<String> named = found(WORD, 0, tests.text());
    Set<String> builtByTests = found(BUILT_BY_A_TEST, 1, tests.text());
    Set<String> ofGroups =
        graph.madeBy(
            left.stream()
                .filter(target -> target.isUtility() && OF_TESTS.matcher(target.name).matches())
                .map(Target::rule)
                .toList());
    return left.stream()
        .filter(target -> target.type.matches("EXECUTABLE|MODULE_LIBRARY"))
        .filter(target -> !builtByTests.contains(target.name))
        .filter(target -> named.contains(target.file) || ofGroups.contains(target.rule()))
        .toList();
  }

  private static List<Target> largestFirst(List<Target> left, Graph graph, List<Target> wanted) {
    Map<Target, Long> sizes = new HashMap<>();
    for (Target target : left) {
      Set<String> made = target.isUtility() ? graph.madeBy(target) : Set.of();
      sizes.put(target, wanted.stream().filter(one -> made.contains(one.rule())).count());
    }
    return left.stream()
        .filter(target -> sizes.getOrDefault(target, 0L) > 0)
        .sorted(Comparator.comparing(target -> -sizes.getOrDefault(target, 0L)))
        .toList();
  }

  private static boolean runNoTest(Path folder, List<Target> steps) throws IOException {
    for (Target step : steps) {
      Path rules = folder.resolve(step.folder).resolve("build.make");
      if (step.isUtility()
          && !(Files.isRegularFile(rules)
              && found(COMMAND, 1, Text.read(rules)).stream()
                  .allMatch(RUNS_NO_TEST.asMatchPredicate()))) {
        return false;
      }
    }
    return true;
  }

  private static Set<String> found(Pattern pattern, int group, String text) {
    return pattern.matcher(text).results().map(match -> match.group(group)).collect(toSet());
  }
}
