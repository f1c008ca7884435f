package dev.ranksum.experiment.side;

import static java.util.Objects.requireNonNull;

import dev.ranksum.experiment.share.Demand;
import dev.ranksum.instrument.Instrument;
import dev.ranksum.instrument.chain.Chains;
import dev.ranksum.launch.Folders;
import dev.ranksum.launch.MpiLauncher;
import dev.ranksum.launch.Step;
import dev.ranksum.launch.shell.StrictShell;
import dev.ranksum.launch.stage.RankStarter;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.LateText;
import dev.ranksum.model.spec.Program;
import dev.ranksum.suite.TestScript;
import dev.ranksum.text.Shell;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes the steps of a case: its builds and its launches, with their environment. */
record CaseSteps(Case wanted, Chains chains, Chains.Chain chain, Folders folders) {
  /** Where each program of a launch starts: at the beginning, and after each {@code : -n 2}. */
  private static final Pattern PROGRAM_START = Pattern.compile("^|\\s:\\s+--?np?\\s+\\d+\\s+");

  CaseSteps(Case wanted, List<Instrument> known, Folders folders) {
    this(wanted, new Chains(known, wanted, folders, isTimed(wanted)), folders);
  }

  /**
   * The scenario alone decides, so that every run measures alike. One repetition proves no
   * slowdown.
   */
  private static boolean isTimed(Case wanted) {
    return new Demand(wanted, Set.of(Kind.TIMED)).mayBeTimed()
        && (wanted.schedule().max() > 1 || !wanted.limits().isEmpty());
  }

  private CaseSteps(Case wanted, Chains chains, Folders folders) {
    this(wanted, chains, chains.repetition(), folders);
  }

  /** The steps of a launch with other wrappers than the repetitions have. */
  CaseSteps with(Chains.Chain other) {
    return new CaseSteps(wanted, chains, other, folders);
  }

  String render(LateText text) {
    return folders.render(text, wanted);
  }

  /** Without the case's env: what is shared must not depend on which case came first. */
  Step sharedBuild(Case.SharedBuild build, String sourceFolder) {
    String command = build.command().render(new LateText.Places(sourceFolder, Map.of()));
    return Step.strict(wanted.site().setup(), command, MpiLauncher.PERMISSIONS, build.timeout());
  }

  Step build(LateText command) {
    return strict(command, wanted.preparation().buildTimeout());
  }

  /**
   * The command of one launch.
   *
   * @param launcher may be null unless the program is one for MPI
   * @param simulated puts the simulator, if there is one, before the program
   * @param nested prepares the program's text for a shell that an instrument starts
   */
  RankStarter.Command command(
      RankStarter starter,
      @Nullable MpiLauncher launcher,
      UnaryOperator<String> simulated,
      UnaryOperator<String> nested) {
    String program = render(wanted.program().text());
    if (wanted.program() instanceof Program.Mpi mpi) {
      return starter.command(
          requireNonNull(launcher), mpi, instrumented(program), ownEnvironment().keySet());
    }
    return new RankStarter.Command(
        wanted.suite().isPresent()
            ? wrappers() + program
            : simulated.apply(chain.around(program, nested)),
        false);
  }

  /** Prepares the program's text for a shell that an instrument starts. */
  String nested(String program) {
    return StrictShell.nested(program, wanted.expected().exitCode());
  }

  Step launch(String command, @Nullable MpiLauncher launcher) {
    int exitCode = wanted.expected().exitCode();
    Step step =
        new Step(
            wanted.site().setup(),
            StrictShell.script(command, exitCode),
            environment(launcher),
            wanted.schedule().timeout());
    return (needsPipes() ? step.piped(folders.work()) : step).expecting(exitCode);
  }

  /**
   * A launcher gives its ranks pipes. Elsewhere, lost output is red by itself, unless something
   * must be absent from it.
   */
  boolean needsPipes() {
    return wanted.program() instanceof Program.Plain
        && wanted.checks().stream()
            .anyMatch(
                check -> check.expectation() == Case.Expectation.ABSENT && check.files().isEmpty());
  }

  /** The environment of a launch. */
  Map<String, String> environment(@Nullable MpiLauncher launcher) {
    return wanted.program() instanceof Program.Mpi mpi
        ? environment(requireNonNull(launcher).permissionsFor(mpi, render(mpi.text())))
        : environment();
  }

  /** A script of Ranksum's own, which sees what a launch sees. */
  Step inquiry(String script, Duration timeout) {
    return new Step(wanted.site().setup(), script, environment(), timeout);
  }

  Optional<Step> after() {
    return Optional.ofNullable(wanted.after())
        .map(after -> strict(after, wanted.schedule().timeout()));
  }

  private Step strict(LateText text, Duration timeout) {
    return Step.strict(wanted.site().setup(), render(text), environment(), timeout);
  }

  Map<String, String> environment() {
    return environment(MpiLauncher.PERMISSIONS);
  }

  private Map<String, String> environment(Map<String, String> permissions) {
    Map<String, String> env = new HashMap<>(permissions);
    // A command may name the chain even in a case without instruments.
    env.putAll(chain.variables());
    env.putAll(ownEnvironment());
    return env;
  }

  /** What the scenario and its instruments set, which every rank must see. */
  private Map<String, String> ownEnvironment() {
    Map<String, String> env = new TreeMap<>(chain.defaults());
    if (wanted.program() instanceof Program.Mpi mpi && mpi.placement().cpusPerRank() != null) {
      env.put("OMP_NUM_THREADS", mpi.placement().cpusPerRank().toString());
    }

    wanted.site().env().forEach((name, value) -> env.put(name, render(value)));
    if (!chains.isEmpty()) {
      env.putAll(chain.variables());
    }
    if (wanted.test().isPresent()) {
      env.put(TestScript.WHOLE_TEST, "1");
    }
    return env;
  }

  /** Instruments wrap the ranks, and not their launcher. */
  private String instrumented(String program) {
    return PROGRAM_START.matcher(program).replaceAll("$0" + Matcher.quoteReplacement(wrappers()));
  }

  private String wrappers() {
    return chain.path().map(path -> Shell.quote(path) + " ").orElse("");
  }
}
