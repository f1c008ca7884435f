package dev.ranksum.setup;

/** Cray's programming environment, in which {@code cc}, {@code CC} and {@code ftn} link to MPI. */
final class Cray {
  /** Has CMake take the wrappers, and has them link so that the probe can be preloaded. */
  static final String FOR_CMAKE = "export CC=cc CXX=CC FC=ftn CRAYPE_LINK_TYPE=dynamic";

  private Cray() {}

  static boolean isLoaded() {
    return !System.getenv().getOrDefault("CRAYPE_VERSION", "").isEmpty();
  }
}
