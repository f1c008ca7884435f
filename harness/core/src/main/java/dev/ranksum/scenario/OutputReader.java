package dev.ranksum.scenario;

import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.model.spec.Limit;
import dev.ranksum.model.spec.NamedFormat;
import dev.ranksum.scenario.template.FilledSettings;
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
import java.util.stream.Stream;

/** Reads what one case does with the output of a launch: its checks, collectors and limits. */
record OutputReader(
    Layers layers, Variables variables, Vocabulary vocabulary, NamedFormats formats) {
  /** The scenario's own, and then those of the formats that it names. */
  List<Case.Check> checks() {
    List<Case.Check> checks = checks(layers.entries("checks"));
    for (Mapping written : layers.having("collect").mappings("collect", "format")) {
      if (new FilledSettings(written, variables)
          .oneOf("format", formats.names())
          .flatMap(formats::find)
          .isPresent()) {
        checks.addAll(expand(written, List.of(), List.of()).checks());
      }
    }
    return checks;
  }

  private List<Case.Check> checks(List<Mapping> written) {
    List<Case.Check> checks = new ArrayList<>();
    for (Mapping check : written) {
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
    for (Mapping written : layers.having("collect").mappings("collect", "format")) {
      for (Case.Collect collect : expand(written, List.of(), List.of()).collect()) {
        if (vocabulary.instruments().contains(collect.format())
            && layers.having(Keys.LAUNCH.toArray(String[]::new)).keys().stream()
                .anyMatch(List.of("simulate", "replay")::contains)) {
          throw written.error(
              "format",
              Words.quoted(collect.format())
                  + " measures real processes. A simulated case yields calls, bytes and times without it: remove this collector.");
        }
        if (layers.owns("collect") && collect.partOf().isEmpty()) {
          requireAxes(written, id);
        }
        collectors.add(collect);
      }
    }
    return collectors;
  }

  /**
   * What one entry of {@code collect} stands for: itself, or the parts of the format that it names.
   *
   * @param around the files to read if it names none
   * @param within the named formats that it lies in, the outermost first
   */
  private NamedFormat expand(Mapping written, List<Glob> around, List<String> within) {
    FilledSettings settings = new FilledSettings(written, variables);
    String format =
        settings
            .oneOf("format", formats.names())
            .orElseThrow(
                () ->
                    written.error(
                        "\"format\" is missing. Add one of: "
                            + String.join(", ", formats.names())
                            + "."));
    List<Glob> own =
        settings.texts("files").stream().map(name -> inWorkFolder(written, "files", name)).toList();
    List<Glob> files = own.isEmpty() ? around : own;
    if (within.contains(format)) {
      throw written.error(
          "format",
          "the format " + Words.quoted(format) + " is part of itself. Remove this entry.");
    }
    if (formats.find(format).isPresent()) {
      settings.allowOnly(List.of("format", "files"));
      return named(format, files, within);
    }
    Case.Collect collect =
        new Case.Collect(format, files, settings, within.stream().reduce((outer, inner) -> inner));
    vocabulary.checkCollector().accept(collect);
    return new NamedFormat(format, List.of(collect), List.of());
  }

  /** A named format's parts, which read {@code given} in place of standard output. */
  NamedFormat named(String name, List<Glob> given, List<String> within) {
    NamedFormats.Definition definition = formats.find(name).orElseThrow();
    List<Glob> files = given.isEmpty() ? definition.files() : given;
    List<Case.Check> checks = new ArrayList<>();
    for (Case.Check check : checks(definition.checks())) {
      boolean absent = check.expectation() == Case.Expectation.ABSENT;
      boolean moves =
          !files.isEmpty()
              && check.files().isEmpty()
              && check.expectation() != Case.Expectation.STDERR;
      // A program that writes its results to a file may still complain on standard error.
      if (!moves || absent) {
        checks.add(check);
      }
      for (Glob file : moves ? files : List.<Glob>of()) {
        checks.add(
            new Case.Check(
                absent ? Case.Expectation.ABSENT : Case.Expectation.PATTERN,
                check.pattern(),
                check.text(),
                Optional.of(file)));
      }
    }
    List<Case.Collect> collectors = new ArrayList<>();
    for (Mapping written : definition.collect()) {
      NamedFormat part =
          expand(written, files, Stream.concat(within.stream(), Stream.of(name)).toList());
      collectors.addAll(part.collect());
      checks.addAll(part.checks());
    }
    return new NamedFormat(name, collectors, checks);
  }

  /** What is inherited may be meant for the axes of other scenarios. */
  void requireAxesOfTolerances(CaseId id) {
    layers.own().stream()
        .flatMap(layer -> layer.mappings("tolerances").stream())
        .forEach(rule -> requireAxes(rule, id));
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
                                !layers.own().contains(layer))))
        .toList();
  }

  static Glob inWorkFolder(Mapping owner, String key, String glob) {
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
