package dev.ranksum.field.set;

import dev.ranksum.field.array.Member;
import dev.ranksum.field.array.Variable;
import dev.ranksum.field.compare.Summariser;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.FieldSummary;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Suggestion;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Which variables and attributes of some files count. Texts, which often hold dates, count only on
 * request.
 */
public record Selection(List<Glob> variables, List<Glob> ignored, List<Glob> attributes) {
  public static final List<String> KEYS = List.of("variables", "ignore", "attributes");
  private static final int MOST_VARIABLES = 20_000;
  private static final int MOST_ATTRIBUTES = 100_000;
  private static final int MOST_NAMED = 5;

  /**
   * A variable's attributes that say how its values are stored, or only repeat them. The values
   * themselves are compared.
   */
  private static final Pattern OF_STORAGE =
      Pattern.compile(
          "_FillValue|missing_value|scale_factor|add_offset|actual_range|_Quantize\\w+|_ChunkSizes");

  /**
   * What was chosen, summarised.
   *
   * @param notes what was left out without being asked to
   */
  public record Summarised(
      Map<String, FieldSummary> variables,
      Map<String, FieldSummary> attributes,
      List<String> notes) {}

  /** What a pass over the files has found so far. */
  private static final class Found {
    final Map<String, Summariser> variables = new LinkedHashMap<>();
    final Map<String, Summariser> attributes = new LinkedHashMap<>();
    final Set<String> allVariables = new TreeSet<>();

    final Set<String> texts = new TreeSet<>();
    final Set<String> unreadable = new TreeSet<>();
  }

  public static Selection of(Settings settings) {
    return new Selection(
        globs(settings, "variables"), globs(settings, "ignore"), globs(settings, "attributes"));
  }

  /** The names under a key. */
  public static List<Glob> globs(Settings settings, String key) {
    return settings.texts(key).stream().map(text -> new Glob(text.replaceFirst("^/", ""))).toList();
  }

  /** The attributes that count unless a collector says otherwise. No variable is read. */
  public static Map<String, FieldSummary> usualAttributes(FieldSet set) throws IOException {
    return finish(new Selection(List.of(), List.of(), List.of()).search(set, false).attributes);
  }

  /**
   * Reads every cell of what is chosen.
   *
   * @throws CaseFailure if a name matches nothing, or nothing is chosen
   */
  public Summarised summarise(FieldSet set) throws IOException {
    Found found = search(set, true);
    requireMatches(found, set.members().get(0));
    List<String> notes = new ArrayList<>();
    if (!found.texts.isEmpty()) {
      notes.add(
          "text is not compared: "
              + Words.some(found.texts, MOST_NAMED)
              + ". Name it under \"variables\", or under \"ignore\".");
    }
    if (!found.unreadable.isEmpty()) {
      notes.add(
          "attributes that cannot be read are not compared: "
              + Words.some(found.unreadable, MOST_NAMED)
              + ". Name them under \"ignore\", or under \"attributes\" to see the cause.");
    }
    return new Summarised(finish(found.variables), finish(found.attributes), notes);
  }

  private static Map<String, FieldSummary> finish(Map<String, Summariser> chosen) {
    Map<String, FieldSummary> fields = new LinkedHashMap<>();
    chosen.forEach((name, summariser) -> fields.put(name, summariser.finish()));
    return fields;
  }

  private Found search(FieldSet set, boolean readVariables) throws IOException {
    Found found = new Found();
    for (String part : set.parts()) {
      for (Map.Entry<String, Variable> named : set.variablesOf(part).entrySet()) {
        String name = named.getKey();
        if (named.getValue() instanceof Attribute attribute) {

          addAttribute(found, part, name, attribute);
        } else {
          found.allVariables.add(name);
          if (readVariables) {
            addVariable(found, part, name, named.getValue());
          }
        }
        if (found.variables.size() > MOST_VARIABLES || found.attributes.size() > MOST_ATTRIBUTES) {
          throw set.members()
              .get(0)
              .error(
                  "there are more than "
                      + (found.variables.size() > MOST_VARIABLES
                          ? Words.count(MOST_VARIABLES, "variable")
                          : Words.count(MOST_ATTRIBUTES, "attribute"))
                      + ". Choose some with \"variables\", or leave some out with \"ignore\".");
        }
      }
    }
    return found;
  }

  private void addVariable(Found found, String part, String name, Variable variable)
      throws IOException {
    if (matches(ignored, name)) {
      return;
    }
    if (variables.isEmpty() && variable.type() == CellType.TEXT) {
      found.texts.add(name);
    } else if (variables.isEmpty() || matches(variables, name)) {
      found.variables.computeIfAbsent(name, unused -> new Summariser()).add(part, variable);
    }
  }

  private void addAttribute(Found found, String part, String name, Variable attribute)
      throws IOException {
    int sign = name.lastIndexOf('@');
    String own = name.substring(sign + 1);
    boolean asked = attributes.stream().anyMatch(glob -> isAttribute(glob, name));
    boolean usual =
        attribute.type() != CellType.TEXT
            && (variables.isEmpty() || matches(variables, name))
            && !(OF_STORAGE.matcher(own.replaceFirst(" in .*", "")).matches()
                && found.allVariables.contains(name.substring(0, sign)));
    if (!(asked || usual)
        || matches(ignored, name)
        || matches(ignored, own)
        || found.unreadable.contains(name)) {
      return;
    }
    try {
      found.attributes.computeIfAbsent(name, unused -> new Summariser()).add(part, attribute);
    } catch (CaseFailure e) {
      if (asked) {
        throw e;
      }
      found.attributes.remove(name);
      found.unreadable.add(name);
    }
  }

  private void requireMatches(Found found, Member first) {
    for (Glob glob : variables) {
      if (Stream.concat(found.allVariables.stream(), found.attributes.keySet().stream())
          .noneMatch(name -> matches(List.of(glob), name))) {
        throw first.error(
            "no variable matches "
                + Words.quoted(glob.text())
                + ". "
                + Suggestion.among(glob.text(), found.allVariables));
      }
    }
    for (Glob glob : attributes) {
      if (found.attributes.keySet().stream().noneMatch(name -> isAttribute(glob, name))) {
        throw first.error(
            "no attribute matches "
                + Words.quoted(glob.text())
                + ". Write for example units, theta@units, or @title for the file's own.");
      }
    }
    if (found.variables.isEmpty() && found.attributes.isEmpty()) {
      throw first.error(
          "no variable is left to compare. "
              + (found.allVariables.isEmpty()
                  ? "It has none."
                  : "Name some of "
                      + Words.some(found.allVariables, MOST_NAMED)
                      + " under \"variables\"."));
    }
  }

  private static boolean isAttribute(Glob glob, String name) {
    String inOneFile = glob.text() + " in *";
    return Stream.of(name, name.substring(name.lastIndexOf('@') + 1))
        .anyMatch(one -> glob.matches(one) || new Glob(inOneFile).matches(one));
  }

  /**
   * A group stands for all that is in it, a compound for its members, and a variable for what is
   * derived from it.
   */
  public static boolean matches(List<Glob> globs, String name) {
    return globs.stream()
        .anyMatch(
            glob ->
                glob.matches(name)
                    || Stream.of("/*", ".*", "@*", " (*)", " in *")
                        .anyMatch(rest -> new Glob(glob.text() + rest).matches(name)));
  }
}
