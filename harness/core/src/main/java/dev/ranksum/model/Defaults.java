package dev.ranksum.model;

import java.time.Duration;

/** Every default that a user can change. */
public final class Defaults {
  public static final String RUNTIME = "local";
  public static final int WARMUP = 0;
  public static final int MIN_REPETITIONS = 10;
  public static final int MAX_REPETITIONS = 30;

  /** For a case that gates no timing: enough to see whether its counts repeat. */
  public static final int UNTIMED_REPETITIONS = 3;

  /** No timing can be judged on fewer. */
  public static final int FEWEST_SAMPLES = 3;

  public static final Duration QUEUE_TIMEOUT = Duration.ofHours(12);
  public static final int MAX_JOBS = 8;

  public static final Duration TIMEOUT = Duration.ofMinutes(10);

  /** Under Valgrind, a test of this length takes some minutes. */
  public static final Duration COUNT_UP_TO = Duration.ofSeconds(3);

  public static final Duration BUILD_TIMEOUT = Duration.ofHours(1);
  public static final double TIMED_BAND = 0.05;

  /** A region that takes, or loses, less than this share of the run time does not matter. */
  public static final double NEGLIGIBLE_SHARE = 0.01;

  /** The last bits of a floating-point result depend on the order of its sums. */
  public static final double RESULT_BAND = 1e-12;

  public static final double FALSE_ALARM_RATE = 0.01;

  /** The simulated cluster. */
  public static final String HOST_SPEED = "10Gf";

  public static final String LINK_BANDWIDTH = "100Gbps";
  public static final String LINK_LATENCY = "1us";

  private Defaults() {}
}
