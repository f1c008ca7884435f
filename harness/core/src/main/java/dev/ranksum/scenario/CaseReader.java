package dev.ranksum.scenario;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.model.spec.LateText;
import dev.ranksum.model.spec.Program;
import dev.ranksum.scenario.template.BuildTemplate;
import dev.ranksum.scenario.template.FilledSettings;
import dev.ranksum.scenario.template.Variables;
import dev.ranksum.scenario.yaml.Durations;
import dev.ranksum.scenario.yaml.Layers;
import dev.ranksum.scenario.yaml.Mapping;
import dev.ranksum.text.Suggestion;
import dev.ranksum.text.Words;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the settings that can differ between the cases of one scenario. */
final class CaseReader {
  private static final Pattern OWN_RANKS = Pattern.compile("\\s(?:--?np?|--ntasks)[\\s=]+(\\d+)");

  private final Layers layers;
  private final Matrix.Point point;
  private final ScenarioLoader.Context context;
  private final Variables variables;

  CaseReader(Layers layers, Matrix.Point point, ScenarioLoader.Context context) {
    this.layers = layers;
    this.point = point;
    this.context = context;
    variables = new Variables(point.values(), context.settings().builds().keySet());
  }

  Case.Site site() {
    int ranks = requireNonNullElse(point.number(CaseId.RANKS), 1);
    return new SiteReader(layers, variables, context).site(placementOf(ranks));
  }

  Program program() {
    Mapping owner = layers.having(Keys.LAUNCH.toArray(String[]::new));
    List<String> given = owner.keys().stream().filter(Keys.LAUNCH::contains).toList();
    if (given.isEmpty()) {
      throw owner.error(
          "nothing launches this scenario. Add one of: " + String.join(", ", Keys.LAUNCH) + ".");
    }
    if (given.size() > 1) {
      throw owner.unknownKey(
          given.get(1),
          "both \"" + given.get(0) + "\" and \"" + given.get(1) + "\" are set. Keep one.");
    }
    String key = given.get(0);
    SimulatorReader simulated = new SimulatorReader(layers, variables, context);
    if (key.equals("replay")) {
      return simulated.replay(owner, point.number(CaseId.RANKS));
    }
    if (Keys.SUITES.contains(key)) {
      LateText arguments = new SuiteReader(layers, variables, context).arguments(owner, key);
      // A test of CTest has its launcher in its own command.
      return key.equals("ctest") || point.number(CaseId.RANKS) == null
          ? new Program.Plain(arguments)
          : launched(owner, key, arguments);
    }
    String source = owner.required(key, "./a.out").strip();
    if (source.isEmpty()) {
      throw owner.error(key, "\"" + key + "\" is empty. Name the program to run.");
    }
    LateText text = variables.command(owner, key, source);
    if (key.equals("command")) {
      return new Program.Plain(text);
    }
    if (key.equals("simulate")) {
      return new Program.Simulate(text, placement(owner, key).ranks(), simulated.simulator());
    }
    Program.Mpi mpi = launched(owner, key, text);
    if (source.matches("(?s)(\\w+=|mpi(run|exec)\\s).*")) {
      throw owner.error(
          key,
          "\"mpi\" starts with the program itself. Variables go under \"env\", and the launcher's flags under \"launcher_args\".");
    }
    return mpi;
  }

  private Program.Mpi launched(Mapping owner, String key, LateText text) {
    Mapping arguments = layers.having("launcher_args");
    Program.Mpi mpi =
        new Program.Mpi(
            text,
            placement(owner, key),
            filled("launcher").text("launcher").orElse(null),
            variables.arguments(
                arguments, "launcher_args", String.join(" ", arguments.texts("launcher_args"))));
    Matcher ownRanks = OWN_RANKS.matcher(mpi.launcher() + " " + mpi.launcherArgs());
    if (ownRanks.find() && !ownRanks.group(1).equals(Integer.toString(mpi.placement().ranks()))) {
      throw arguments.error(
          "launcher_args",
          "the launcher is told to start "
              + ownRanks.group(1)
              + " ranks, but the case has "
              + mpi.placement().ranks()
              + ". Leave the number to \"ranks\".");
    }
    return mpi;
  }

  private Program.Placement placement(Mapping owner, String key) {
    Integer ranks = point.number(CaseId.RANKS);
    Integer nodes = point.number("nodes");
    Integer perNode = point.number("ranks_per_node");
    if (ranks == null) {
      throw owner.unknownKey(
          key, "\"" + key + "\" needs a number of ranks. Add for example: ranks: [2, 4]");
    }
    if (nodes != null && (nodes > ranks || (perNode != null && (long) nodes * perNode < ranks))) {
      throw layers
          .having("nodes")
          .error(
              "nodes",
              Words.count(ranks, "rank")
                  + " cannot be spread over "
                  + Words.count(nodes, "node")
                  + " as asked. Make ranks, nodes and ranks_per_node agree, or leave one out.");
    }
    return placementOf(ranks);
  }

  private Program.Placement placementOf(int ranks) {
    return new Program.Placement(
        ranks,
        point.number("nodes"),
        point.number("ranks_per_node"),
        point.number("cpus_per_rank"),
        requireNonNullElse(point.number("gpus_per_rank"), 0));
  }

  /**
   * Call this after {@link #site} and {@link #program}: their templates may name shared builds,
   * which the case then uses.
   */
  Case.Preparation preparation(String file) {
    LateText build = script("build");
    Map<String, BuildTemplate> shared = context.settings().builds();
    Set<String> names = new LinkedHashSet<>(filled("uses").texts("uses"));
    names.addAll(variables.usedBuilds());
    List<Case.SharedBuild> uses =
        names.stream()
            .map(
                name ->
                    Optional.ofNullable(shared.get(name))
                        .map(template -> template.filledWith(point.values(), file))
                        .orElseThrow(
                            () ->
                                filled("uses")
                                    .error(
                                        "uses",
                                        "ranksum.yaml has no build "
                                            + Words.quoted(name)
                                            + ". "
                                            + Suggestion.among(name, shared.keySet()))))
            .toList();
    List<String> requires =
        Stream.concat(
                layers.all().stream()
                    .flatMap(
                        layer -> new FilledSettings(layer, variables).texts("requires").stream()),
                uses.stream().flatMap(used -> used.requires().stream()))
            .distinct()
            .toList();
    Mapping inputs = layers.having("inputs");
    // A replay is given its trace and its platform anyway, and the trace can be large.
    // A test runs in its own folder.
    boolean none =
        !inputs.has("inputs")
            && build == null
            && (layers.owns("replay") || SuiteReader.runnerOf(layers).isPresent());
    return new Case.Preparation(
        context.project().root(),
        none ? List.of() : context.inputs().of(inputs, variables),
        root -> none ? List.of() : context.inputs().in(root, inputs, variables),
        requires,
        uses,
        build,
        Durations.read(layers.having("build_timeout"), "build_timeout")
            .orElse(Defaults.BUILD_TIMEOUT));
  }

  /** As with {@link #site}, call this before {@link #preparation}. */
  @Nullable LateText after() {
    return script("after");
  }

  private @Nullable LateText script(String key) {
    Mapping owner = layers.having(key);
    return owner.has(key)
        ? variables.command(owner, key, String.join("\n", owner.texts(key)))
        : null;
  }

  OutputReader output() {
    return new OutputReader(layers, variables, context.vocabulary(), context.formats());
  }

  private FilledSettings filled(String key) {
    return new FilledSettings(layers.having(key), variables);
  }
}
