package dev.ranksum.trace;

import dev.ranksum.files.Trees;
import dev.ranksum.input.Source;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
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

  /**
   * Opens traces, index files, or SWIFT's logs.
   *
   * @param ranks 0 to take the number from the files
   * @param scratch a folder for what has to be converted first
   */
  public static Trace open(List<Source> sources, int ranks, OptionalDouble tickRate, Path scratch)
      throws IOException {
    Trace trace =
        Trace.open(
            SwiftTrace.isLog(sources.get(0))
                ? List.of(
                    SwiftTrace.convert(
                        sources,
                        ranks,
                        tickRate,
                        Files.createDirectories(scratch).resolve("swift.txt")))
                : sources,
            ranks);
    if (ranks > 0 && trace.ranks() != ranks) {
      throw sources
          .get(0)
          .error(
              "the trace has "
                  + Words.count(trace.ranks(), "rank")
                  + ", not "
                  + ranks
                  + ". Leave the number out.");
    }
    return trace;
  }
}
