package dev.ranksum.setup.build;

import static java.util.stream.Collectors.joining;

import dev.ranksum.files.Text;
import dev.ranksum.files.Trees;
import dev.ranksum.text.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Builds for sources that come with no build system: one for each main program. */
final class BareSources {
  private static final String C_MAIN = "(?m)^\\s*(?:int\\s+)?main\\s*\\(";
  private static final List<Language> LANGUAGES =
      List.of(
          new Language(".+\\.c", C_MAIN, "cc", "mpicc"),
          new Language(".+\\.(cc|cpp|cxx|C)", C_MAIN, "c++", "mpicxx"),
          new Language(
              "(?i).+\\.f(90|95|03|08)?", "(?im)^\\s*program\\s+\\w", "gfortran", "mpif90"));
  private static final Pattern MPI = Pattern.compile("(?i)\\bmpi_init(_thread)?\\b");
  private static final Pattern OPENMP = Pattern.compile("(?im)^\\s*(#\\s*pragma\\s+|!\\$)omp\\b");
  private static final Pattern MODULE = Pattern.compile("(?im)^\\s*module\\s+(\\w+)\\s*(?:!|$)");
  private static final Pattern USE = Pattern.compile("(?im)^\\s*use\\b[\\s:]*(\\w+)");

  private record Language(String fileName, String main, String compiler, String mpiCompiler) {}

  private record Source(String path, String stem, String text) {
    boolean has(Pattern pattern) {
      return pattern.matcher(text).find();
    }

    List<String> names(Pattern pattern) {
      return pattern.matcher(text).results().map(m -> m.group(1).toLowerCase(Locale.ROOT)).toList();
    }
  }

  private BareSources() {}

  static List<Build> builds(Path root, String folder) throws IOException {
    List<Build> builds = new ArrayList<>();
    for (Language language : LANGUAGES) {
      List<Source> sources = read(root, folder, language);
      Pattern main = Pattern.compile(language.main());
      List<Source> shared = sources.stream().filter(source -> !source.has(main)).toList();
      sources.stream()
          .filter(source -> source.has(main))
          .sorted(
              Comparator.comparing((Source source) -> Executable.isAside(source.path()))
                  .thenComparing(source -> !source.has(MPI)))
          .forEach(source -> builds.add(build(folder, language, source, shared)));
    }
    return builds;
  }

  private static List<Source> read(Path root, String folder, Language language) throws IOException {
    List<Source> sources = new ArrayList<>();
    for (Path file : Trees.children(root.resolve(folder))) {
      String name = file.getFileName().toString();
      if (name.matches(language.fileName()) && Shell.isPlain(name) && Files.isRegularFile(file)) {
        String stem = name.substring(0, name.lastIndexOf('.'));
        sources.add(new Source(root.relativize(file).toString(), stem, Text.read(file)));
      }
    }
    return sources;
  }

  private static Build build(String folder, Language language, Source main, List<Source> shared) {
    List<Source> all = modulesFirst(shared);
    all.add(main);
    boolean mpi = all.stream().anyMatch(source -> source.has(MPI));
    boolean openMp = all.stream().anyMatch(source -> source.has(OPENMP));
    String command =
        (mpi ? language.mpiCompiler() : language.compiler())
            + (openMp ? " -O2 -g -fopenmp -o " : " -O2 -g -o ")
            + main.stem()
            + all.stream().map(one -> " " + Build.SOURCE + "/" + one.path()).collect(joining())
            + " -lm";
    return new Build(BuildSystem.COMPILER, folder, List.of(), command, List.of());
  }

  /** Fortran needs a module compiled before the files that use it. */
  private static List<Source> modulesFirst(List<Source> sources) {
    List<Source> ordered = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    sources.forEach(source -> addAfterItsModules(source, sources, seen, ordered));
    return ordered;
  }

  private static void addAfterItsModules(
      Source source, List<Source> all, Set<String> seen, List<Source> ordered) {
    if (!seen.add(source.path())) {
      return;
    }
    for (String module : source.names(USE)) {
      all.stream()
          .filter(other -> other.names(MODULE).contains(module))
          .forEach(other -> addAfterItsModules(other, all, seen, ordered));
    }
    ordered.add(source);
  }
}
