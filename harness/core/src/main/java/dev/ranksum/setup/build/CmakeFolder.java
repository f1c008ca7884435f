package dev.ranksum.setup.build;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ranksum.files.Text;
import dev.ranksum.files.Trees;
import dev.ranksum.text.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** What CMake says of a project in the folder where it was configured, built or not. */
public record CmakeFolder(Path folder) {
  private static final String API = ".cmake/api/v1";
  private static final Pattern LANGUAGE = Pattern.compile("(?m)^CMAKE_(C|CXX|Fortran)_COMPILER:");
  private static final Pattern MPI_COMPILER =
      Pattern.compile("(?m)^CMAKE_(C|CXX|Fortran)_COMPILER:\\w+=(?:.*/)?mpi[^/\\n]*$");
  private static final Pattern MPI_OFF =
      Pattern.compile(
          "(?m)^((?:\\w+_)?(?:USE|WITH|ENABLE|BUILD)_MPI|MPI):BOOL=(?i:OFF|FALSE|NO|0)$");

  /** Has the next configuring describe its targets, through CMake's file API. */
  public void askForTargets() throws IOException {
    Files.writeString(
        Files.createDirectories(folder.resolve(API + "/query")).resolve("codemodel-v2"), "");
  }

  /** What the file API says of each target. */
  public List<JsonNode> descriptions() throws IOException {
    List<JsonNode> targets = new ArrayList<>();
    for (Path file : Trees.children(folder.resolve(API + "/reply"))) {
      if (file.getFileName().toString().startsWith("target-")) {
        targets.add(read(file));
      }
    }
    return targets;
  }

  /** The text of the cache; empty if there is none. */
  public String cache() throws IOException {
    Path cache = folder.resolve("CMakeCache.txt");
    return Files.isRegularFile(cache) ? Text.read(cache) : "";
  }

  public boolean hasKokkos() throws IOException {
    return descriptions().stream().anyMatch(CmakeFolder::linksKokkos);
  }

  private static boolean linksKokkos(JsonNode target) {
    return target.path("link").toString().contains("kokkoscore");
  }

  public boolean hasOpenMp() throws IOException {
    return descriptions().stream().anyMatch(CmakeFolder::linksOpenMp);
  }

  private static boolean linksOpenMp(JsonNode target) {
    return target
        .path("link")
        .toString()
        .matches("(?s).*(-(f|fi|q)openmp(?!-simd)|(/lib|-l)(gomp|omp|iomp5)\\b).*");
  }

  public boolean hasMpiCompiler() throws IOException {
    return !inCache(MPI_COMPILER).isEmpty();
  }

  /**
   * The programs that a build would make. Only their names, libraries and compilers hint at MPI.
   */
  List<Executable> targets() throws IOException {
    boolean mpiCompiler = hasMpiCompiler();
    List<Executable> targets = new ArrayList<>();
    for (JsonNode target : descriptions()) {
      String path = target.at("/artifacts/0/path").asText();
      if (target.path("type").asText().equals("EXECUTABLE")
          && Shell.isPlain(path)
          && !path.startsWith("/")) {
        String linked = (path + " " + target.path("link")).toLowerCase(Locale.ROOT);
        boolean mpi =
            mpiCompiler || linked.matches("(?s).*(libmpi|-lmpi|(?<![a-z])mpi(?![a-z])).*");
        targets.add(
            new Executable(
                path,
                mpi,
                0,
                true,
                linksKokkos(target),
                linksOpenMp(target),
                true,
                target.path("sources").size()));
      }
    }
    return targets;
  }

  List<String> languages() throws IOException {
    return inCache(LANGUAGE);
  }

  /** The options that would turn MPI on. */
  List<String> mpiOptionsThatAreOff() throws IOException {
    return inCache(MPI_OFF);
  }

  private List<String> inCache(Pattern entry) throws IOException {
    return entry.matcher(cache()).results().map(match -> match.group(1)).toList();
  }

  private static JsonNode read(Path file) throws IOException {
    ObjectMapper json = new ObjectMapper();
    try {
      return json.readTree(file.toFile());
    } catch (JacksonException cutShortByTheTimeLimit) {
      return json.missingNode();
    }
  }
}
