package dev.ranksum.scenario;

import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.model.spec.Limit;
import dev.ranksum.scenario.template.Variables;
import dev.ranksum.scenario.yaml.Layers;
import dev.ranksum.scenario.yaml.Mapping;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Suggestion;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Reads what one case does with the output of a launch: its checks, collectors and limits. */
record OutputReader(Layers layers, Variables variables, Vocabulary vocabulary) {
  List<Case.Check> checks() {
    List<Case.Check> checks = new ArrayList<>();
    for (Mapping check : layers.entries("checks")) {
      check.allowOnly(Keys.CHECK);
      Optional<Glob> file =
          new FilledSettings(check, variables)
              .text("file")
              .map(name -> inWorkFolder(check, "file", name));
      List<String> keys = check.keys().stream().filter(key -> !key.equals("file")).toList();
      if (keys.isEmpty()) {
        throw check.error(
            "this check is empty. Write for example: "
                + (file.isPresent() ? "pattern" : "stdout")
                + ": converged");
      }
      for (String key : keys) {
        if (!key.equals("absent") && key.equals("pattern") != file.isPresent()) {
          throw check.unknownKey(
              key,
              "\"file\" goes with \"pattern\" or \"absent\", as in {file: run.log, pattern: converged}. For the output, write \"stdout\" or \"stderr\" alone.");
        }
        String source = check.required(key, "converged");
        checks.add(
            new Case.Check(
                Case.Expectation.valueOf(key.toUpperCase(Locale.ROOT)),
                check.pattern(key, variables.pattern(check, key, source)),
                variables.text(check, key, source),
                file));
      }
    }
    return checks;
  }

  List<Case.Collect> collectors(CaseId id) {
    List<Case.Collect> collectors = new ArrayList<>();
    for (Mapping written : layers.having("collect").mappings("collect")) {
      FilledSettings settings = new FilledSettings(written, variables);
      List<String> formats = vocabulary.formats();
      String format =
          settings
              .oneOf("format", formats)
              .orElseThrow(
                  () ->
                      written.error(
                          "\"format\" is missing. Add one of: "
                              + String.join(", ", formats)
                              + "."));
      if (List.of("probe", "work").contains(format)
          && layers.having(Keys.LAUNCH.toArray(String[]::new)).keys().stream()
              .anyMatch(List.of("simulate", "replay")::contains)) {
        throw written.error(
            "format",
            (format.equals("probe")
                    ? "the probe is for real MPI"
                    : "work is counted in real processes")
                + ". A simulated case yields calls, bytes and times without it: remove this collector.");
      }
      Case.Collect collect =
          new Case.Collect(
              format,
              settings.texts("files").stream()
                  .map(name -> inWorkFolder(written, "files", name))
                  .toList(),
              settings);
      vocabulary.checkCollector().accept(collect);
      if (layers.all().get(0).has("collect")) {
        requireAxes(written, id);
      }
      collectors.add(collect);
    }
    return collectors;
  }

  /** What is inherited may be meant for the axes of other scenarios. */
  void requireAxesOfTolerances(CaseId id) {
    layers.all().get(0).mappings("tolerances").forEach(rule -> requireAxes(rule, id));
  }

  private static void requireAxes(Mapping owner, CaseId id) {
    for (String axis : owner.axes("same_across")) {
      if (!axis.equals(CaseId.RANKS) && !id.axes().containsKey(axis)) {
        throw owner.error(
            "same_across",
            Words.quoted(axis)
                + " is no axis of this scenario. "
                + (id.axes().isEmpty()
                    ? "Add it under \"matrix\"."
                    : Suggestion.among(axis, id.axes().keySet())));
      }
    }
  }

  List<Limit> limits() {
    return layers.all().stream()
        .flatMap(
            layer ->
                layer.mappings("expect").stream()
                    .map(
                        entry ->
                            Limits.read(
                                entry,
                                new FilledSettings(entry, variables),
                                !layer.equals(layers.all().get(0)))))
        .toList();
  }

  private static Glob inWorkFolder(Mapping owner, String key, String glob) {
    if (glob.startsWith("/") || glob.matches("(.*/)?\\.\\.(/.*)?")) {
      throw owner.error(
          key,
          "\""
              + key
              + "\" must lie in the case's work folder. Have the program write there, and give a relative path.");
    }
    return new Glob(glob);
  }
}
