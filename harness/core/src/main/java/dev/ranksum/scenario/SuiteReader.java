package dev.ranksum.scenario;

import dev.ranksum.model.spec.CaseId;
import dev.ranksum.model.spec.LateText;
import dev.ranksum.scenario.template.Variables;
import dev.ranksum.scenario.yaml.Layers;
import dev.ranksum.scenario.yaml.Mapping;
import dev.ranksum.text.Suggestion;
import dev.ranksum.text.Words;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the keys that launch a project's own tests. */
record SuiteReader(Layers layers, Variables variables, ScenarioLoader.Context context) {
  /** The first word, with what follows a slash in it, and the other words. */
  private static final Pattern FOLDER = Pattern.compile("([^\\s/'\"{]+)(\\S*)(.*)", Pattern.DOTALL);

  /** The key that names the suite's runner; empty if the scenario launches something else. */
  static Optional<String> runnerOf(Layers layers) {
    return layers.having(Keys.LAUNCH.toArray(String[]::new)).keys().stream()
        .filter(Keys.SUITES::contains)
        .findFirst();
  }

  /** The runner's arguments. */
  LateText arguments(Mapping owner, String key) {
    refuse(
        "build",
        "would run again for each test. Move it under \"builds\" in ranksum.yaml, and name that build with \""
            + (key.equals("ctest") ? key : "uses")
            + "\".");
    refuse(
        "exit_code",
        "does not go with \"" + key + "\", where each test has its own criterion. Remove it.");
    if (layers.merged("matrix").containsKey(CaseId.TEST)) {
      throw layers
          .having("matrix")
          .error("matrix", "\"test\" names the tests of a suite. Rename the axis.");
    }
    String typed = owner.required(key, key.equals("ctest") ? "app" : "tests").strip();
    return variables.command(owner, key, key.equals("ctest") ? withFolder(owner, typed) : typed);
  }

  /** A bare word is a shared build, or else a folder of the project. */
  private String withFolder(Mapping owner, String typed) {
    Set<String> builds = context.settings().builds().keySet();
    Matcher words = FOLDER.matcher(typed);
    if (!typed.isEmpty() && !words.matches()) {
      return typed;
    }
    String name = typed.isEmpty() ? "" : words.group(1);
    if (builds.contains(name)) {
      return "{{ builds." + name + " }}" + words.group(2) + words.group(3);
    }
    if (!name.isEmpty() && context.project().root().resolve(name).toFile().isDirectory()) {
      return "{{ source_dir }}/" + typed;
    }
    throw owner.error(
        "ctest",
        Words.quoted(name)
            + " is neither a build of ranksum.yaml nor a folder of the project. "
            + (builds.isEmpty()
                ? "Add to ranksum.yaml for example: builds: {app: \"cmake {{ source_dir }} && cmake --build .\"}, and write ctest: app"
                : Suggestion.among(name, builds)));
  }

  private void refuse(String key, String why) {
    if (layers.owns(key)) {
      throw layers.having(key).unknownKey(key, "\"" + key + "\" " + why);
    }
  }
}
