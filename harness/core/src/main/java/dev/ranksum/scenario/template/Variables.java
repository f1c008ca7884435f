package dev.ranksum.scenario.template;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.spec.LateText;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.text.Suggestion;
import dev.ranksum.text.Words;
import io.pebbletemplates.pebble.error.AttributeNotFoundException;
import io.pebbletemplates.pebble.error.PebbleException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What {@code {{ }}} can name in one case. Each template is tried as it is read, so that its
 * mistakes have a line.
 */
public final class Variables {
  public static final Set<String> RESERVED = Set.of("source_dir", "builds");

  /** Stands for a folder while a template is tried. */
  private static final String SOME_FOLDER = "/ranksum-folder/";

  private static final Pattern WHOLE = Pattern.compile("0|-?[1-9]\\d{0,17}");
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,2})?");

  private final Map<String, String> values;
  private final Set<String> builds;
  private final Set<String> usedBuilds = new LinkedHashSet<>();

  /** Says what to do about a name that is not defined, beside mending its spelling. */
  private final UnaryOperator<String> remedy;

  public Variables(Map<String, String> values, Set<String> builds) {
    this(values, builds, name -> "");
  }

  private Variables(Map<String, String> values, Set<String> builds, UnaryOperator<String> remedy) {
    this.values = values;
    this.builds = builds;
    this.remedy = remedy;
  }

  /** Those of a shared build, as the scenario in the file {@code user} gets it. */
  public static Variables ofSharedBuild(Map<String, String> axes, String build, String user) {
    return new Variables(
        axes,
        Set.of(),
        name ->
            " If it is an axis, add \""
                + name
                + "\" to the matrix of "
                + user
                + ", which uses the build \""
                + build
                + "\".");
  }

  /** Tries a command as far as that can be done before its axes are known. */
  public static void requireWellFormed(Settings owner, String key, String source) {
    try {
      Template.pieces(source, context(Map.of(), new LateText.Places(SOME_FOLDER, Map.of())));
    } catch (AttributeNotFoundException perhapsAnAxis) {
      return;
    } catch (PebbleException | IllegalArgumentException | ClassCastException malformed) {
      // The trial below puts it into words.
    }
    new Variables(Map.of(), Set.of()).command(owner, key, source);
  }

  /** The shared builds that the templates read so far refer to. */
  public Set<String> usedBuilds() {
    return usedBuilds;
  }

  /** A shell command, in which values are quoted. */
  public LateText command(Settings owner, String key, String source) {
    return late(owner, key, source, ShellSplice::of);
  }

  public LateText lateText(Settings owner, String key, String source) {
    return late(owner, key, source, Template::plain);
  }

  /** Text that is needed before any runtime is known, and so cannot name folders. */
  public String text(Settings owner, String key, String source) {
    return fill(owner, key, source, context(values, null), Template::plain);
  }

  public String arguments(Settings owner, String key, String source) {
    return fill(owner, key, source, context(values, null), ShellSplice::of);
  }

  public String pattern(Settings owner, String key, String source) {
    return fill(owner, key, source, context(values, null), Template::pattern);
  }

  /** A path on this machine. */
  public String path(Settings owner, String key, String source, Path sourceDir) {
    return fill(
        owner,
        key,
        source,
        context(values, new LateText.Places(sourceDir.toString(), Map.of())),
        Template::plain);
  }

  private LateText late(
      Settings owner, String key, String source, Function<List<String>, String> join) {
    Map<String, String> folders =
        builds.stream()
            .collect(Collectors.toMap(name -> name, name -> SOME_FOLDER + "build/" + name + "/"));
    String trial =
        fill(
            owner,
            key,
            source,
            context(values, new LateText.Places(SOME_FOLDER + "source", folders)),
            join);
    if (!trial.contains(SOME_FOLDER)) {
      return new LateText.Fixed(trial);
    }
    builds.stream().filter(name -> trial.contains(folders.get(name))).forEach(usedBuilds::add);
    return new Deferred(source, values, join, trial.contains(SOME_FOLDER + "source"));
  }

  private String fill(
      Settings owner,
      String key,
      String source,
      Map<String, Object> context,
      Function<List<String>, String> join) {
    try {
      return join.apply(Template.pieces(source, context));
    } catch (AttributeNotFoundException e) {
      String name = e.getAttributeName();
      boolean build =
          source.contains("builds")
              && context.containsKey("builds")
              && !source.matches("(?s).*\\{\\{\\s*" + Pattern.quote(name) + "\\b.*");
      throw owner.error(
          key,
          "undefined "
              + (build ? "build " : "variable ")
              + Words.quoted(name)
              + " in \""
              + key
              + "\". "
              + Suggestion.among(name, build ? builds : context.keySet())
              + (build ? "" : remedy.apply(name)));
    } catch (PebbleException e) {
      throw owner.error(
          key,
          "cannot fill in {{ }} in \""
              + key
              + "\": "
              + e.getPebbleMessage()
              + ". For two literal braces write {{ '{{' }}.");
    } catch (ShellSplice.UnsafePlace | IllegalArgumentException | ClassCastException e) {
      throw owner.error(key, "cannot fill in {{ }} in \"" + key + "\": " + e.getMessage());
    }
  }

  private static Map<String, Object> context(
      Map<String, String> values, LateText.@Nullable Places places) {
    Map<String, Object> context = new HashMap<>();
    values.forEach((name, value) -> context.put(name, typed(value)));
    if (places != null) {
      context.put("source_dir", places.sourceDir());
      context.put("builds", places.builds());
    }
    return context;
  }

  /**
   * A value as a template sees it: with a type to compute with, if it still prints as it was typed.
   */
  private static Object typed(String value) {
    if (value.equals("true") || value.equals("false")) {
      return Boolean.valueOf(value);
    }
    if (WHOLE.matcher(value).matches()) {
      return Long.valueOf(value);
    }
    return NUMBER.matcher(value).matches() ? new AsTyped(value) : value;
  }

  /** A number that prints as it was typed: {@code 1e3}, {@code 007}, {@code 1.10}. */
  private static final class AsTyped extends BigDecimal {
    private static final long serialVersionUID = 1L;

    private final String text;

    AsTyped(String text) {
      super(text);
      this.text = text;
    }

    @Override
    public String toString() {
      return text;
    }

    @Override
    public String toPlainString() {
      return text;
    }
  }

  private record Deferred(
      String source,
      Map<String, String> values,
      Function<List<String>, String> join,
      boolean needsSource)
      implements LateText {
    @Override
    public String render(Places places) {
      try {
        return join.apply(Template.pieces(source, context(values, places)));
      } catch (ShellSplice.UnsafePlace e) {
        throw new CaseFailure(String.valueOf(e.getMessage()), e);
      }
    }
  }
}
