package dev.ranksum.field.set;

import dev.ranksum.field.array.Member;
import dev.ranksum.field.array.Variable;
import dev.ranksum.field.compare.Summariser;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.FieldSummary;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Suggestion;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Which variables of some files count. Texts and attributes, which often hold dates, count only on
 * request.
 */
public record Selection(List<Glob> variables, List<Glob> ignored, List<Glob> attributes) {
  public static final List<String> KEYS = List.of("variables", "ignore", "attributes");

  private static final int MOST_VARIABLES = 20_000;
  private static final int MOST_NAMED = 5;

  /**
   * The chosen variables, summarised.
   *
   * @param notes what was left out without being asked to
   */
  public record Summarised(Map<String, FieldSummary> fields, List<String> notes) {}

  public static Selection of(Settings settings) {
    Function<String, List<Glob>> globs =
        key ->
            settings.texts(key).stream()
                .map(text -> new Glob(text.replaceFirst("^/", "")))
                .toList();
    return new Selection(
        globs.apply("variables"), globs.apply("ignore"), globs.apply("attributes"));
  }

  /**
   * Reads every cell of what is chosen.
   *
   * @throws CaseFailure if a name matches nothing, or nothing is chosen
   */
  public Summarised summarise(FieldSet set) throws IOException {
    Map<String, Summariser> chosen = new LinkedHashMap<>();
    Set<String> data = new TreeSet<>();
    Set<String> texts = new TreeSet<>();
    Member first = set.members().get(0);
    for (String part : set.parts()) {
      for (Map.Entry<String, Variable> named : set.variablesOf(part).entrySet()) {
        String name = named.getKey();
        if (!(named.getValue() instanceof Attribute)) {
          data.add(name);
        }
        if (chooses(name, named.getValue())) {
          chosen.computeIfAbsent(name, unused -> new Summariser()).add(part, named.getValue());
        } else if (variables.isEmpty() && data.contains(name) && !matches(ignored, name)) {
          texts.add(name);
        }
        if (chosen.size() > MOST_VARIABLES) {
          throw first.error(
              "there are more than "
                  + Words.count(MOST_VARIABLES, "variable")
                  + ". Choose some with \"variables\".");
        }
      }
    }
    for (Glob glob : variables) {
      if (data.stream().noneMatch(name -> matches(List.of(glob), name))) {
        throw first.error(
            "no variable matches "
                + Words.quoted(glob.text())
                + ". "
                + Suggestion.among(glob.text(), data));
      }
    }
    for (Glob glob : attributes) {
      if (chosen.keySet().stream()
          .noneMatch(name -> !data.contains(name) && isAttribute(glob, name))) {
        throw first.error(
            "no attribute matches "
                + Words.quoted(glob.text())
                + ". Write for example units, theta@units, or @title for the file's own.");
      }
    }
    if (chosen.isEmpty()) {
      throw first.error(
          "no variable is left to compare. "
              + (data.isEmpty()
                  ? "It has none."
                  : "Name some of " + Words.some(data, MOST_NAMED) + " under \"variables\"."));
    }
    Map<String, FieldSummary> fields = new LinkedHashMap<>();
    chosen.forEach((name, summariser) -> fields.put(name, summariser.finish()));
    return new Summarised(
        fields,
        texts.isEmpty()
            ? List.of()
            : List.of(
                "text is not compared: "
                    + Words.some(texts, MOST_NAMED)
                    + ". Name it under \"variables\", or under \"ignore\"."));
  }

  private boolean chooses(String name, Variable variable) {
    if (matches(ignored, name)) {
      return false;
    }
    if (variable instanceof Attribute) {
      return attributes.stream().anyMatch(glob -> isAttribute(glob, name));
    }
    return variables.isEmpty() ? variable.type() != CellType.TEXT : matches(variables, name);
  }

  private static boolean isAttribute(Glob glob, String name) {
    return glob.matches(name) || glob.matches(name.substring(name.lastIndexOf('@') + 1));
  }

  /**
   * A group stands for all that is in it, a compound for its members, and a variable for what is
   * derived from it.
   */
  private static boolean matches(List<Glob> globs, String name) {
    return globs.stream()
        .anyMatch(
            glob ->
                glob.matches(name)
                    || Stream.of("/*", ".*", "@*", " (*)", " in *")
                        .anyMatch(rest -> new Glob(glob.text() + rest).matches(name)));
  }
}
