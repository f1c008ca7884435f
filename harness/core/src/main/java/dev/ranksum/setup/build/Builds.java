package dev.ranksum.setup.build;

import dev.ranksum.files.Trees;
import dev.ranksum.text.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The builds that a project's files offer, the likeliest first. It only reads. */
public final class Builds {
  public static final String CMAKE_BUILD_TYPE = " -DCMAKE_BUILD_TYPE=RelWithDebInfo";

  private static final int DEEPEST = 2;
  private static final Pattern ASIDE =
      Pattern.compile(
          "(?i)[._-].*|build.*|docs?|documentation|tests?|extern(al)?|third.?party|vendor|contrib"
              + "|subprojects|scenarios|baselines|reports");

  /** A project that has a folder for each variant of its code is tried in this order. */
  private static final List<Pattern> FOLDER_ORDER =
      Stream.of(
              "src|source",
              "(.*[^a-z])?mpi",
              "ref(erence)?",
              "(?!.*(cuda|hip|sycl|opencl|acc|offload|gpu|serial)).*")
          .map(names -> Pattern.compile(names, Pattern.CASE_INSENSITIVE))
          .toList();

  private static final String COPY =
      "tar -C "
          + Build.SOURCE
          + " --exclude=./reports --exclude=./scenarios --exclude=./baselines --exclude=./.git -cf - . | tar -xf -";

  private Builds() {}

  public static List<Build> in(Path root) throws IOException {
    List<Build> builds = new ArrayList<>();
    search(root, root, List.of(BuildSystem.values()), 0, builds);
    if (builds.isEmpty()) {
      for (String folder : List.of("", "src")) {
        builds.addAll(BareSources.builds(root, folder));
      }
    }
    return builds;
  }

  /**
   * Adds the builds of a folder and of those beneath it.
   *
   * @param open the systems that no folder above has: a file of any other is a part of that build
   */
  private static void search(
      Path root, Path folder, List<BuildSystem> open, int depth, List<Build> builds)
      throws IOException {
    List<BuildSystem> stillOpen = new ArrayList<>();
    for (BuildSystem system : open) {
      Optional<String> file = system.fileIn(folder);
      if (file.isPresent()) {
        builds.addAll(of(system, root.relativize(folder).toString(), folder.resolve(file.get())));
      } else {
        stillOpen.add(system);
      }
    }
    if (depth < DEEPEST) {
      for (Path child : foldersOfCode(folder)) {
        search(root, child, stillOpen, depth + 1, builds);
      }
    }
  }

  private static List<Path> foldersOfCode(Path folder) throws IOException {
    return Trees.children(folder).stream()
        .filter(child -> Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS))
        .filter(Files::isReadable)
        .filter(child -> Shell.isPlain(child.getFileName().toString()))
        .filter(child -> !ASIDE.matcher(child.getFileName().toString()).matches())
        .sorted(Comparator.comparing(child -> placeOf(child.getFileName().toString())))
        .toList();
  }

  private static long placeOf(String folder) {
    return FOLDER_ORDER.stream().takeWhile(names -> !names.matcher(folder).matches()).count();
  }

  /** Each asks for optimised code with debug information, from which findings get their lines. */
  private static List<Build> of(BuildSystem system, String folder, Path file) throws IOException {
    String source = Build.SOURCE + (folder.isEmpty() ? "" : "/" + folder);
    List<String> inCopy = folder.isEmpty() ? List.of(COPY) : List.of(COPY, "cd " + folder);
    return switch (system) {
      case CMAKE ->
          List.of(
              new Build(
                  system,
                  folder,
                  List.of(),
                  "cmake -S " + source + " -B ." + CMAKE_BUILD_TYPE,
                  List.of("cmake --build . --parallel \"$(nproc)\"")));
      case MESON ->
          List.of(
              new Build(
                  system,
                  folder,
                  List.of(),
                  "meson setup . " + source + " --buildtype=debugoptimized",
                  List.of("meson compile")));
      case AUTOTOOLS -> List.of(autotools(folder, inCopy, file));
      case MAKE -> make(folder, inCopy, file, file.getFileName().toString());
      case SAMPLE_MAKEFILE -> {
        List<String> before = new ArrayList<>(inCopy);
        before.add("cp " + file.getFileName() + " Makefile");
        yield make(folder, before, file, "Makefile");
      }
      case COMPILER -> List.of();
    };
  }

  /** With shared libraries, libtool would put a script in the program's place. */
  private static Build autotools(String folder, List<String> inCopy, Path file) {
    List<String> before = new ArrayList<>(inCopy);
    boolean generated = file.endsWith("configure.ac");
    if (generated) {
      before.add("autoreconf --install");
    }
    return new Build(
        BuildSystem.AUTOTOOLS,
        folder,
        before,
        generated ? "./configure --disable-shared" : "./configure",
        List.of("make clean", "make -j \"$(nproc)\""));
  }

  /** The second build is for a Makefile whose compilers take nothing after their names. */
  private static List<Build> make(String folder, List<String> before, Path file, String name)
      throws IOException {
    Makefile makefile = Makefile.read(file);
    return Stream.of(makefile.commandWithDebugInformation(name), makefile.command())
        .map(command -> new Build(BuildSystem.MAKE, folder, before, command, List.of()))
        .toList();
  }
}
