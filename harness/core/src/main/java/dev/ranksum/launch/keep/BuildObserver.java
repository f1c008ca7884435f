package dev.ranksum.launch.keep;

/** The observer of kept builds, for those who only want to know whether it works. */
public final class BuildObserver {
  /** A script that prints why no build can be observed, or nothing. */
  public static final String CHECK = HostScripts.COMMON + "ranksum_obstacle";

  private BuildObserver() {}
}
