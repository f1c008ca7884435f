package dev.ranksum.model;

import static java.util.Objects.requireNonNullElse;

/** Which Ranksum this is. */
public final class Version {
  public static final String NUMBER =
      requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "development");

  private Version() {}
}
