package dev.ranksum.scenario;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.InputException;
import dev.ranksum.model.spec.Batch;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Jobs;
import dev.ranksum.model.spec.LateText;
import dev.ranksum.model.spec.Program;
import dev.ranksum.model.spec.RuntimeName;
import dev.ranksum.scenario.template.FilledSettings;
import dev.ranksum.scenario.template.Variables;
import dev.ranksum.scenario.yaml.Durations;
import dev.ranksum.scenario.yaml.Layers;
import dev.ranksum.scenario.yaml.Mapping;
import dev.ranksum.text.Shell;
import dev.ranksum.text.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the keys that say where a case runs. */
record SiteReader(Layers layers, Variables variables, ScenarioLoader.Context context) {
  private static final int MOST_JOBS = 1000;

  /** The dynamic linker expands ORIGIN, LIB and PLATFORM by itself. */
  private static final Pattern SHELL_VARIABLE =
      Pattern.compile("\\$\\{?(?!(ORIGIN|LIB|PLATFORM)\\b)[A-Za-z_]");

  private static final Pattern MEANT_DOLLAR = Pattern.compile("\\{\\{\\s*['\"]\\$['\"]\\s*}}");

  Case.Site site(Program.Placement placement) {
    String written =
        filled("runtime")
            .oneOf("runtime", context.vocabulary().runtimes())
            .orElse(Defaults.RUNTIME);
    String runtime = requireNonNullElse(context.overrides().runtime(), written);
    Map<String, LateText> env = new TreeMap<>();
    layers
        .merged("env")
        .forEach(
            (name, owner) -> {
              Keys.requireIdentifier(owner, name, "an environment variable");
              env.put(name, envValue(owner, name));
            });
    Case.Image image = image(runtime);
    if (runtime.equals(RuntimeName.CONTAINER) && image == null) {
      throw needsImage(runtime, "\"image\" or \"containerfile\"");
    }
    if (runtime.equals(RuntimeName.APPTAINER) && (image == null || !image.suitsApptainer())) {
      throw needsImage(
          runtime, "\"image\", with a .sif file, a folder or an address such as docker://NAME,");
    }
    return new Case.Site(runtime, image, shellText("setup", "\n"), env, batch(placement), jobs());
  }

  /** A scenario limits itself because its cases collide, which no option may undo. */
  private Optional<Jobs> jobs() {
    FilledSettings settings = filled("jobs");
    Optional<Jobs> written =
        settings
            .text("jobs")
            .map(
                typed ->
                    Jobs.parse(typed)
                        .orElseThrow(
                            () ->
                                settings.error(
                                    "jobs",
                                    "\"jobs\" must be "
                                        + Jobs.EXPECTED
                                        + ", not "
                                        + Words.quoted(typed)
                                        + ".")));
    Jobs asked = context.overrides().jobs();
    if (asked == null) {
      return written;
    }
    return layers.owns("jobs") ? written.map(asked::atMost) : Optional.of(asked);
  }

  private LateText envValue(Mapping owner, String name) {
    String source = owner.required(name, "1");
    LateText value = variables.lateText(owner, name, source);
    // The value of an axis may hold the reference.
    String text = value instanceof LateText.Fixed fixed ? fixed.text() : source;
    if (!MEANT_DOLLAR.matcher(source).find() && SHELL_VARIABLE.matcher(text).find()) {
      context
          .warnings()
          .accept(
              owner.place(name)
                  + ": \"env\" expands no variables, so the $ in "
                  + name
                  + " stays literal: "
                  + Words.quoted(source)
                  + ". To expand it, write setup: export "
                  + name
                  + "=\"...\". If the $ is meant, write {{ '$' }}.");
    }
    return value;
  }

  private InputException needsImage(String runtime, String keys) {
    return layers
        .having("runtime")
        .error(
            "runtime",
            "the runtime \""
                + runtime
                + "\" needs an image. Add "
                + keys
                + " here or to the defaults in ranksum.yaml, or pass --image.");
  }

  private Case.@Nullable Image image(String runtime) {
    Mapping owner = layers.having("image", "containerfile");
    if (owner.has("image") && owner.has("containerfile")) {
      throw owner.unknownKey(
          "containerfile", "both \"image\" and \"containerfile\" are set. Keep one.");
    }
    FilledSettings settings = new FilledSettings(owner, variables);
    Map<String, String> buildArgs = new TreeMap<>();
    layers
        .merged("build_args")
        .forEach(
            (name, map) -> buildArgs.put(name, variables.text(map, name, map.required(name, "1"))));
    buildArgs.putAll(context.overrides().buildArgs());
    String apptainerArgs = shellText("apptainer_args", " ");
    String override = context.overrides().image();
    Optional<String> name = Optional.ofNullable(override).or(() -> settings.text("image"));
    if (name.isPresent()) {
      Path file =
          (override == null ? owner.folder() : context.project().root())
              .resolve(name.get())
              .normalize();
      boolean isPath =
          !runtime.equals(RuntimeName.CONTAINER)
              && !name.get().contains("://")
              && (Files.exists(file) || name.get().matches("\\.\\.?/.*|.*\\.sif"));
      return new Case.Image(isPath ? file.toString() : name.get(), null, Map.of(), apptainerArgs);
    }
    return settings
        .text("containerfile")
        .map(
            typed ->
                new Case.Image(
                    null,
                    owner.existingFile("containerfile", typed, context.project()),
                    buildArgs,
                    ""))
        .orElse(null);
  }

  private Batch batch(Program.Placement placement) {
    Map<String, String> choices = new TreeMap<>();
    for (String key : Batch.CHOICES) {
      filled(key).text(key).ifPresent(value -> choices.put(key, value));
      if (!Shell.isPlain(choices.getOrDefault(key, "none"))) {
        throw filled(key)
            .error(
                key,
                "\""
                    + key
                    + "\" must be one name, as the scheduler lists it, not "
                    + Words.quoted(String.valueOf(choices.get(key)))
                    + ".");
      }
    }
    Map<String, List<String>> arguments = new TreeMap<>();
    new TreeMap<>(Batch.ARGUMENTS)
        .forEach((key, example) -> arguments.put(key, options(key, example)));
    return new Batch(
        placement,
        choices,
        arguments,
        filled("exclusive").flag("exclusive").orElse(true),
        Durations.read(layers.having("time_limit"), "time_limit").orElse(null),
        Durations.read(layers.having("queue_timeout"), "queue_timeout")
            .orElse(Defaults.QUEUE_TIMEOUT),
        filled("max_jobs").integer("max_jobs", 1, MOST_JOBS).orElse(Defaults.MAX_JOBS));
  }

  private List<String> options(String key, String example) {
    List<String> lines =
        filled(key).texts(key).stream()
            .flatMap(String::lines)
            .map(String::strip)
            .filter(line -> !line.isEmpty())
            .toList();
    if (!lines.isEmpty() && !lines.get(0).startsWith("-")) {
      throw filled(key)
          .error(
              key,
              "\"" + key + "\" takes options. Write for example: " + key + ": [" + example + "]");
    }
    // A value that was listed after its option belongs on that option's line.
    return String.join("\n", lines).replaceAll("\n(?!-)", " ").lines().toList();
  }

  private String shellText(String key, String separator) {
    Mapping owner = layers.having(key);
    return variables.arguments(owner, key, String.join(separator, owner.texts(key)));
  }

  private FilledSettings filled(String key) {
    return new FilledSettings(layers.having(key), variables);
  }
}
