package dev.ranksum.setup.build;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What many projects expect their user to add to the build: MPI's compilers, and libraries. */
public final class Remedies {
  private static final String MPI_COMPILERS = "export CC=mpicc CXX=mpicxx FC=mpif90";
  private static final String UNDEFINED = "undefined (reference to( symbol)?|symbol:) .?";
  private static final Pattern LACKS_MPI =
      Pattern.compile("(?i)\\bmpif?\\.h\\b|\\bmpi(_f08)?\\.mod\\b|" + UNDEFINED + "mpi_");

  /** Those that need others come before them, as a linker wants it. */
  private static final List<Library> LIBRARIES =
      List.of(
          new Library("pnetcdf", "ncmpi_|nf(90)?mpi_|__pnetcdf_"),
          new Library("netcdff", "nf_|__netcdf_"),
          new Library("netcdf", "nc_"),
          new Library("fftw3", "d?fftw_"),
          new Library("lapack", "[sdcz](gesv|getrf|potrf|syev|heev)_"),
          new Library("blas", "cblas_|[sdcz](gemm|gemv|axpy|dot)_"),
          new Library("m", "(sqrt|pow|exp|log|sin|cos)f?\\b"));

  private record Library(String name, String symbols) {
    boolean isMissedIn(String output) {
      return Pattern.compile(UNDEFINED + "(" + symbols + ")").matcher(output).find();
    }
  }

  private Remedies() {}

  /** A build that may succeed where this one failed. No remedy is offered twice. */
  public static Optional<Build> forFailure(Built failed) throws IOException {
    Optional<Build> withCompilers = withMpiCompilers(failed);
    return withCompilers.isPresent() ? withCompilers : withLibraries(failed);
  }

  private static Optional<Build> withMpiCompilers(Built failed) throws IOException {
    Build build = failed.build();
    String output = failed.reply().output();
    boolean lacksMpi = LACKS_MPI.matcher(output).find();
    if (lacksMpi && build.before().stream().noneMatch(line -> line.startsWith("export CC="))) {
      return Optional.of(build.startingWith(MPI_COMPILERS));
    }
    Path folder = failed.folder().resolve(build.folder());
    Optional<String> file = BuildSystem.MAKE.fileIn(folder);
    if (build.system() != BuildSystem.MAKE || file.isEmpty()) {
      return Optional.empty();
    }
    // A Makefile's own variables outrank those of the environment.
    Makefile makefile = Makefile.read(folder.resolve(file.get()));
    String options = makefile.withMpiCompilers();
    return (lacksMpi || makefile.lacksACompilerIn(output)) && !build.main().contains(options)
        ? Optional.of(build.with(options))
        : Optional.empty();
  }

  private static Optional<Build> withLibraries(Built failed) throws IOException {
    Build build = failed.build();
    String flags =
        LIBRARIES.stream()
            .filter(library -> library.isMissedIn(failed.reply().output()))
            .map(library -> "-l" + library.name())
            .collect(joining(" "));
    if (flags.isEmpty() || build.main().contains(flags)) {
      return Optional.empty();
    }
    String word = flags.contains(" ") ? "'" + flags + "'" : flags;
    return switch (build.system()) {
      case CMAKE ->
          Optional.of(
              build.with(
                  new CmakeFolder(failed.folder())
                      .languages().stream()
                          .map(language -> "-DCMAKE_" + language + "_STANDARD_LIBRARIES=" + word)
                          .collect(joining(" "))));
      case AUTOTOOLS -> Optional.of(build.with("LIBS=" + word));
      case COMPILER -> Optional.of(build.with(flags));
      case MAKE, SAMPLE_MAKEFILE, MESON -> Optional.empty();
    };
  }

  /** A build with MPI turned on, for a project that leaves it off unless it is asked. */
  static Optional<Build> forMpi(Built serial) throws IOException {
    return new CmakeFolder(serial.folder())
        .mpiOptionsThatAreOff().stream()
            .findFirst()
            .map(option -> serial.build().with("-D" + option + "=ON"));
  }
}
