package dev.ranksum.setup;

import dev.ranksum.setup.build.Build;

/** Cray's programming environment, in which {@code cc}, {@code CC} and {@code ftn} link to MPI. */
final class Cray {
  /** Has a build take the wrappers, and has them link so that the probe can be preloaded. */
  private static final String WRAPPERS = "export CC=cc CXX=CC FC=ftn CRAYPE_LINK_TYPE=dynamic";

  private Cray() {}

  static boolean isLoaded() {
    return !System.getenv().getOrDefault("CRAYPE_VERSION", "").isEmpty();
  }

  static Build adapt(Build build) {
    String main =
        build
            .main()
            .replaceFirst("^mpicc ", "cc ")
            .replaceFirst("^(mpicxx|c\\+\\+) ", "CC ")
            .replaceFirst("^(mpif90|gfortran) ", "ftn ");
    return new Build(build.system(), build.folder(), build.before(), main, build.after())
        .startingWith(WRAPPERS);
  }
}
