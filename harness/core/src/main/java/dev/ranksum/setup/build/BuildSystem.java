package dev.ranksum.setup.build;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The ways to build, in the order in which they are tried where a folder offers several. */
public enum BuildSystem {
  CMAKE("CMake", "cmake", "CMakeLists.txt"),
  MESON("Meson", "meson", "meson.build"),
  AUTOTOOLS("Autotools", "make", "configure.ac", "configure"),
  MAKE("Make", "make", "GNUmakefile", "makefile", "Makefile"),
  /** One that the user is meant to copy to {@code Makefile}. */
  SAMPLE_MAKEFILE(
      "Make",
      "make",
      "Makefile.mpi",
      "Makefile.gnu",
      "Makefile.gcc",
      "Makefile.linux",
      "Makefile.vanilla",
      "Makefile.generic",
      "Makefile.default",
      "Makefile.example",
      "Makefile.sample",
      "Makefile.template"),
  COMPILER("the compiler", "");

  private final String title;
  private final String tool;
  private final String files;

  BuildSystem(String title, String tool, String... files) {
    this.title = title;
    this.tool = tool;
    this.files = String.join(" ", files);
  }

  public String title() {
    return title;
  }

  public List<String> requires() {
    return tool.isEmpty() ? List.of() : List.of(tool);
  }

  /** The name of the file that describes such a build in a folder. */
  Optional<String> fileIn(Path folder) {
    // A generated Makefile names the user's tree by its absolute path, and would build there.
    if (this == MAKE
        && Stream.of("CMakeCache.txt", "config.status")
            .anyMatch(name -> Files.exists(folder.resolve(name)))) {
      return Optional.empty();
    }
    return Stream.of(files.split(" ", -1))
        .filter(name -> Files.isRegularFile(folder.resolve(name)))
        .findFirst();
  }
}
