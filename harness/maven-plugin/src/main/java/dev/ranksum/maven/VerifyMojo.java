package dev.ranksum.maven;

import dev.ranksum.run.plan.DeclaredOption;
import dev.ranksum.run.plan.OptionTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Runs the scenarios against their baselines, and fails the build if anything got worse. */
@Mojo(name = "verify", defaultPhase = LifecyclePhase.VERIFY, requiresProject = false)
public final class VerifyMojo extends RanksumMojo {
  /** Scenario files or folders, separated by commas. */
  @Parameter(property = "ranksum.paths")
  private @Nullable String paths;

  // Maven accepts an element of <configuration> only if the goal has a field of that name. So each
  // option of the OptionTable has a field here, which is named as its property and read by that
  // name.

  /** Globs of the cases to run, separated by commas. */
  @Parameter(property = "ranksum.filter")
  @Nullable String filter;

  /** Globs of the cases to leave out, separated by commas. */
  @Parameter(property = "ranksum.exclude")
  @Nullable String exclude;

  /** Runs only the cases that the last run left red or unrun. */
  @Parameter(property = "ranksum.failed")
  boolean failed;

  /** The results.json or the report that ranksum.failed reads. */
  @Parameter(property = "ranksum.from")
  @Nullable String from;

  /** Stops at the first red case. */
  @Parameter(property = "ranksum.failFast")
  boolean failFast;

  /** Tags of the scenarios to run; !TAG leaves them out. */
  @Parameter(property = "ranksum.tag")
  @Nullable String tag;

  /** Where every case runs. */
  @Parameter(property = "ranksum.runtime")
  @Nullable String runtime;

  /** The kind of machine that timings belong to. */
  @Parameter(property = "ranksum.testbed")
  @Nullable String testbed;

  /** The container image, in place of the scenarios' own. */
  @Parameter(property = "ranksum.image")
  @Nullable String image;

  /** Arguments for the containerfile, as NAME=VALUE, separated by commas. */
  @Parameter(property = "ranksum.buildArg")
  @Nullable String buildArg;

  /** The part of the cases that this machine runs, as I/N. */
  @Parameter(property = "ranksum.shard")
  @Nullable String shard;

  /** The kinds of metric to gate. */
  @Parameter(property = "ranksum.gate")
  @Nullable String gate;

  /** Which of new, skipped, inconclusive and improved fail the build. */
  @Parameter(property = "ranksum.failOn")
  @Nullable String failOn;

  /** The folder for the reports. */
  @Parameter(property = "ranksum.output")
  @Nullable String output;

  /** The folder with a record of each run. */
  @Parameter(property = "ranksum.history")
  @Nullable String history;

  /** A git revision or a folder to judge against. It runs its own scenarios. */
  @Parameter(property = "ranksum.against")
  @Nullable String against;

  /** Leaves a suspected slowdown to the stored baseline alone. */
  @Parameter(property = "ranksum.noConfirm")
  boolean noConfirm;

  /** How many builds and untimed cases may run side by side: a number, or auto. */
  @Parameter(property = "ranksum.jobs")
  @Nullable String jobs;

  /** How often an unchanged run may go red, such as 1%. */
  @Parameter(property = "ranksum.falseAlarmRate")
  @Nullable String falseAlarmRate;

  /** Starts the run in the background, and gates nothing: the goal resume does. */
  @Parameter(property = "ranksum.detach")
  boolean detach;

  /** Only prints what would run. */
  @Parameter(property = "ranksum.dryRun")
  boolean dryRun;

  /** Runs nothing. */
  @Parameter(property = "ranksum.skip")
  private boolean skip;

  @Override
  public void execute() throws MojoFailureException {
    if (skip) {
      getLog().warn("ranksum.skip is set: no scenario runs, and nothing is gated.");
      return;
    }
    List<String> arguments = new ArrayList<>();
    OptionTable.all().forEach(option -> arguments.addAll(arguments(option)));
    arguments.add("--");
    arguments.addAll(values(paths));
    run("run", arguments);
  }

  private List<String> arguments(DeclaredOption<?> option) {
    String value = valueOf(option);
    return switch (option.arity()) {
      case SWITCH -> flag(option.flag(), Boolean.parseBoolean(value));
      case ONE, LIST -> option(option.flag(), value);
      case REPEATED -> repeated(option.flag(), value);
    };
  }

  private @Nullable String valueOf(DeclaredOption<?> option) {
    String field = option.property().substring("ranksum.".length());
    try {
      return Objects.toString(VerifyMojo.class.getDeclaredField(field).get(this), null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the goal verify has no parameter " + field, e);
    }
  }
}
