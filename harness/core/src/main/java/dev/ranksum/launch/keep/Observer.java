package dev.ranksum.launch.keep;

/** The observer of kept builds, for those who only want to know whether it works. */
public final class Observer {
  /** A script that prints why no build can be observed, or nothing. */
  public static final String CHECK = Notes.COMMON + "ranksum_obstacle";

  private Observer() {}
}
