package dev.ranksum.run.plan;

import dev.ranksum.launch.runtimes.Runtimes;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.result.Shard;
import dev.ranksum.model.spec.Jobs;
import dev.ranksum.run.plan.DeclaredOption.Arity;
import dev.ranksum.run.plan.DeclaredOption.Group;
import dev.ranksum.run.plan.DeclaredOption.RunAgain;
import dev.ranksum.text.Glob;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The options of {@code run}, in the order of its help. An entry here is a flag, an engine
 * parameter and a Maven property; {@link OptionValues} has what was given for it.
 */
public final class OptionTable {
  private static final List<DeclaredOption<?>> ALL = new ArrayList<>();

  public static final DeclaredOption<Glob> FILTER =
      option(
          "--filter",
          "GLOB",
          ValueType.GLOB,
          Arity.REPEATED,
          Group.SELECTION,
          RunAgain.OMITS,
          "Only the cases whose id, scenario or test matches; * and ? are wild, brackets are literal.");

  public static final DeclaredOption<Glob> EXCLUDE =
      option(
          "--exclude",
          "GLOB",
          ValueType.GLOB,
          Arity.REPEATED,
          Group.SELECTION,
          RunAgain.OMITS,
          "Leave out the cases that this matches, as --filter would.");

  public static final DeclaredOption<String> TAG =
      option(
          "--tag",
          "TAG",
          ValueType.TEXT,
          Arity.LIST,
          Group.SELECTION,
          RunAgain.OMITS,
          "Only scenarios with one of these tags; !TAG leaves them out.");

  public static final DeclaredOption<String> RUNTIME =
      option(
          "--runtime",
          "NAME",
          ValueType.TEXT.offering(() -> Runtimes.names().iterator()),
          Arity.ONE,
          Group.SELECTION,
          RunAgain.REPEATS,
          "Where every case runs:");

  public static final DeclaredOption<String> TESTBED =
      option(
          "--testbed",
          "NAME",
          ValueType.TEXT,
          Arity.ONE,
          Group.SELECTION,
          RunAgain.REPEATS,
          "The kind of machine that timings belong to. Default: RANKSUM_TESTBED, else derived.");

  public static final DeclaredOption<String> IMAGE =
      option(
          "--image",
          "NAME",
          ValueType.TEXT,
          Arity.ONE,
          Group.SELECTION,
          RunAgain.REPEATS,
          "The container image, in place of the scenarios' own.");

  public static final DeclaredOption<Map.Entry<String, String>> BUILD_ARG =
      option(
          "--build-arg",
          "NAME=VALUE",
          ValueType.ASSIGNMENT,
          Arity.REPEATED,
          Group.SELECTION,
          RunAgain.REPEATS,
          "An argument for the containerfile.");

  public static final DeclaredOption<Boolean> FAILED =
      onOrOff(
          "--failed",
          Group.SHARING,
          RunAgain.OMITS,
          "Only the cases that the last run left red or unrun, and those that they are compared with.");

  public static final DeclaredOption<Path> FROM =
      option(
          "--from",
          "RESULTS",
          ValueType.PATH,
          Arity.ONE,
          Group.SHARING,
          RunAgain.OMITS,
          "The results.json or the report that --failed reads. Default: the report in --output, else the last run's.");

  public static final DeclaredOption<Shard> SHARD =
      option(
          "--shard",
          "I/N",
          ValueType.SHARD,
          Arity.ONE,
          Group.SHARING,
          RunAgain.OMITS,
          "Only the I-th of N parts of the cases, from 1. \"report\" joins the results of all N.");
  public static final DeclaredOption<Jobs> JOBS =
      option(
          "--jobs",
          "N",
          ValueType.JOBS,
          Arity.ONE,
          Group.MEASURING,
          RunAgain.OMITS,
          "Run up to N builds and untimed cases side by side; auto fills the cores. Default: the project's setting, else 1.");
  public static final DeclaredOption<Boolean> FAIL_FAST =
      onOrOff(
          "--fail-fast",
          Group.MEASURING,
          RunAgain.OMITS,
          "Stop at the first red case. The reports name the cases that did not run.");

  public static final DeclaredOption<String> AGAINST =
      option(
          "--against",
          "REF-OR-DIR",
          ValueType.TEXT,
          Arity.ONE,
          Group.MEASURING,
          RunAgain.REPEATS,
          "Judge against another revision, which runs its own scenario in turns with this one. It needs no baseline.");

  public static final DeclaredOption<Boolean> NO_CONFIRM =
      onOrOff(
          "--no-confirm",
          Group.MEASURING,
          RunAgain.OMITS,
          "Do not settle a suspected slowdown by running the approved code beside this one.");

  public static final DeclaredOption<Double> FALSE_ALARM_RATE =
      option(
          "--false-alarm-rate",
          "PERCENT",
          ValueType.RATE,
          Arity.ONE,
          Group.MEASURING,
          RunAgain.OMITS,
          "How often an unchanged run may go red. Default: 1%.");

  public static final DeclaredOption<Kind> GATE =
      option(
          "--gate",
          "KIND",
          ValueType.oneOf(Kind.values()),
          Arity.LIST,
          Group.JUDGING,
          RunAgain.REPEATS,
          "Gate only these kinds of metric:");

  public static final DeclaredOption<Gating.FailOn> FAIL_ON =
      option(
          "--fail-on",
          "WHAT",
          ValueType.oneOf(Gating.FailOn.values()),
          Arity.LIST,
          Group.JUDGING,
          RunAgain.REPEATS,
          "Exit with 4 on what went unjudged, has improved and is not yet approved, or is gated less than on the base:");

  public static final DeclaredOption<Path> OUTPUT =
      option(
          "--output",
          "DIR",
          ValueType.PATH,
          Arity.ONE,
          Group.JUDGING,
          RunAgain.OMITS,
          "The folder for the reports. Default: reports/latest.");

  public static final DeclaredOption<Path> HISTORY =
      option(
          "--history",
          "DIR",
          ValueType.PATH,
          Arity.ONE,
          Group.JUDGING,
          RunAgain.OMITS,
          "Keep a record of this run there, and draw each metric over the runs.");

  public static final DeclaredOption<Boolean> DRY_RUN =
      onOrOff(
          "--dry-run",
          Group.PROCESS,
          RunAgain.OMITS,
          "Check the scenarios and print what would run.");

  public static final DeclaredOption<Boolean> DETACH =
      onOrOff(
          "--detach",
          Group.PROCESS,
          RunAgain.OMITS,
          "Go on in the background, also after this shell is closed. \"resume\" gives the verdict.");

  private OptionTable() {}

  public static List<DeclaredOption<?>> all() {
    return List.copyOf(ALL);
  }

  private static <T> DeclaredOption<T> option(
      String flag,
      String label,
      ValueType<T> type,
      Arity arity,
      Group group,
      RunAgain runAgain,
      String meaning) {
    DeclaredOption<T> option =
        new DeclaredOption<>(flag, label, type, arity, group, runAgain, meaning);
    ALL.add(option);
    return option;
  }

  private static DeclaredOption<Boolean> onOrOff(
      String flag, Group group, RunAgain runAgain, String meaning) {
    return option(flag, "", ValueType.SWITCH, Arity.SWITCH, group, runAgain, meaning);
  }
}
