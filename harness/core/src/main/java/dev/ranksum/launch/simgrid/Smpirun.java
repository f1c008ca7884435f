package dev.ranksum.launch.simgrid;

import dev.ranksum.model.spec.Simulator;

/**
 * The command lines of {@code smpirun}, for a work folder that holds what {@link SimGrid} wrote.
 *
 * @param ranks their number, or a word in its place in a command that is only shown
 */
public record Smpirun(Simulator simulator, String ranks) {
  /** A replay must go without this, or it would skip its compute actions. */
  private static final String NO_COMPUTATION = "--cfg=smpi/simulate-computation:no";

  /** Where a replay logs its actions, unless that is standard error. */
  public static final String REPLAY_LOG = "ranksum-replay.log";

  /** Short lines in a buffered file cost SimGrid a quarter of what standard error does. */
  private static final String TO_FILE =
      " --log=smpi_replay.app:file:"
          + REPLAY_LOG
          + " --log=smpi_replay.add:no '--log=smpi_replay.fmt:[%c/%p]%e%m%n'";

  public String replay(String index, boolean logsToFile) {
    return command("--log=smpi_replay.thresh:verbose --log=no_loc" + (logsToFile ? TO_FILE : ""))
        + " -replay "
        + SimGrid.FOLDER
        + "/"
        + index;
  }

  /** Runs a program, and has its calls and their times written to a Paje trace. */
  public String time(String program, String trace) {
    return command(NO_COMPUTATION + " -trace -trace-file " + trace + " --cfg=tracing/precision:9")
        + " "
        + program;
  }

  /**
   * Runs a program, and has a time-independent trace written into the folder {@code TRACE_files}.
   */
  public String record(String program, String trace) {
    return command(
            NO_COMPUTATION
                + " -trace-ti -trace-file "
                + trace
                + " --cfg=tracing/smpi/format/ti-one-file:yes")
        + " "
        + program;
  }

  /** The user's arguments come last, and so win. */
  private String command(String flags) {
    return ("smpirun -np "
            + ranks
            + " -platform "
            + SimGrid.FOLDER
            + "/platform.xml "
            + (simulator.hostfile() == null ? "" : "-hostfile " + SimGrid.FOLDER + "/hosts ")
            + "--log=xbt_cfg.thresh:warning --log=smpi_config.thresh:warning "
            + flags
            + " "
            + simulator.arguments())
        .strip();
  }
}
