package dev.ranksum.scenario;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.spec.Program;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.model.spec.Simulator;
import dev.ranksum.scenario.template.FilledSettings;
import dev.ranksum.scenario.template.Variables;
import dev.ranksum.scenario.yaml.Layers;
import dev.ranksum.scenario.yaml.Mapping;
import dev.ranksum.text.Shell;
import dev.ranksum.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads {@code replay}, and the keys that describe a simulated machine. */
record SimulatorReader(Layers layers, Variables variables, ScenarioLoader.Context context) {
  private static final Pattern AMOUNT =
      Pattern.compile("(\\d{1,20}(?:\\.\\d+)?(?:[eE][+-]?\\d\\d?)?)\\s*(\\S*)");
  private static final Pattern BANDWIDTH = Pattern.compile("([kKMGT]i?)?([Bb])(?:ps|/s|it/s)");

  Program.Replay replay(Mapping owner, @Nullable Integer ranks) {
    Mapping holder = owner.isMap("replay") ? owner.mapping("replay") : owner;
    String key = owner.isMap("replay") ? "files" : "replay";
    if (owner.isMap("replay")) {
      holder.allowOnly(Keys.REPLAY);
    }
    List<Path> paths = context.inputs().named(holder, key, variables);
    if (paths.isEmpty()) {
      throw owner.error(
          "replay", "\"replay\" names no file. Name a trace, an index file, a folder or a glob.");
    }
    return new Program.Replay(
        paths,
        ranks,
        filled(holder.has("tick_rate") ? holder : layers.having("tick_rate"))
            .frequency("tick_rate"),
        simulator());
  }

  Simulator simulator() {
    StringJoiner arguments = new StringJoiner(" ");
    layers
        .merged("simgrid")
        .forEach(
            (option, owner) ->
                arguments.add(
                    Shell.quote("--cfg=" + option + ":" + filled(owner).required(option, "yes"))));
    // Flags from a testbed or from the defaults are meant for mpirun, not for smpirun.
    Mapping own = layers.all().get(0);
    arguments.add(
        variables.arguments(own, "launcher_args", String.join(" ", own.texts("launcher_args"))));
    return new Simulator(platform(), file("hostfile").orElse(null), arguments.toString().strip());
  }

  private Simulator.Platform platform() {
    Mapping owner = layers.having("platform");
    if (owner.has("platform") && !owner.isMap("platform")) {
      return new Simulator.Described(file("platform").orElseThrow());
    }
    Settings cluster = filled(owner.mapping("platform"));
    cluster.allowOnly(Keys.PLATFORM);
    return new Simulator.Cluster(
        cluster.integer("hosts", 1, 10_000_000).orElse(null),
        amount(
            cluster,
            "speed",
            Defaults.HOST_SPEED,
            unit ->
                unit.matches("([kMGT]?f(lops?(/s)?)?)?") ? unit.replaceFirst("f.*|^$", "f") : null),
        amount(cluster, "bandwidth", Defaults.LINK_BANDWIDTH, SimulatorReader::bandwidthUnit),
        amount(
            cluster,
            "latency",
            Defaults.LINK_LATENCY,
            unit -> unit.matches("([mun]?s)?") ? unit.replaceFirst("^$", "s") : null));
  }

  private static @Nullable String bandwidthUnit(String typed) {
    Matcher unit = BANDWIDTH.matcher(typed.isEmpty() ? "Bps" : typed);
    return unit.matches()
        ? requireNonNullElse(unit.group(1), "").replaceFirst("^K$", "k").replace("ki", "Ki")
            + unit.group(2)
            + "ps"
        : null;
  }

  private static String amount(
      Settings cluster, String key, String usual, Function<String, @Nullable String> spelling) {
    String typed = cluster.text(key).orElse(usual);
    Matcher parts = AMOUNT.matcher(typed.strip());
    String unit = parts.matches() ? spelling.apply(parts.group(2)) : null;
    if (unit == null || (Double.parseDouble(parts.group(1)) == 0 && !key.equals("latency"))) {
      throw cluster.error(
          key, Words.quoted(typed) + " is no " + key + ". Write for example " + usual + ".");
    }
    return parts.group(1) + unit;
  }

  private Optional<Path> file(String key) {
    Mapping owner = layers.having(key);
    return owner
        .text(key)
        .map(
            typed ->
                owner.existingFile(
                    key,
                    variables.path(owner, key, typed, context.project().root()),
                    context.project()));
  }

  private Settings filled(Mapping owner) {
    return new FilledSettings(owner, variables);
  }
}
