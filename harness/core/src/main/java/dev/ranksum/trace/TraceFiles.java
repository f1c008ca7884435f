package dev.ranksum.trace;

import dev.ranksum.files.Trees;
import dev.ranksum.input.Source;
import dev.ranksum.model.CaseFailure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Finds the files of a trace. */
public final class TraceFiles {
  private static final Pattern NO_TRACE =
      Pattern.compile("(?is)\\..*|.*\\.(xml|md|ya?ml)|host(s|file.*)|readme.*");

  private TraceFiles() {}

  /** The files that some paths name. In a folder, a platform or a host file is passed over. */
  public static List<Source> among(List<Path> paths, Function<Path, String> name)
      throws IOException {
    List<Source> sources = new ArrayList<>();
    for (Path path : paths) {
      Trees.files(
              path,
              file ->
                  !file.equals(path)
                      && NO_TRACE.matcher(String.valueOf(file.getFileName())).matches())
          .forEach(file -> sources.add(new Source(file, name.apply(file))));
    }
    if (sources.isEmpty()) {
      throw new CaseFailure(name.apply(paths.get(0)) + " holds no trace.");
    }
    return sources;
  }
}
