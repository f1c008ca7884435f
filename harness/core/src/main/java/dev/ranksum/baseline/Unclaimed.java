package dev.ranksum.baseline;

import dev.ranksum.files.Owned;
import dev.ranksum.model.Project;
import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The baseline files, of any testbed, for which no case was found.
 *
 * @param gone those whose case certainly no longer exists, or has a file under a later name
 * @param kept sentences that name the others, and why each may still have a case
 */
public record Unclaimed(List<BaselineFile> gone, List<String> kept) {
  private static final int MOST_NAMED = 10;

  /** With {@code claims} by the {@link FileName} of a case. */
  public static Unclaimed in(Project project, Function<String, Claim> claims) throws IOException {
    BaselineStore store = new BaselineStore(project);
    List<BaselineFile> gone = new ArrayList<>();
    Map<String, List<String>> doubtful = new LinkedHashMap<>();
    for (Path file : store.files()) {
      Claim claim = claims.apply(BaselineStore.stem(file));
      // Behind a link, the file of a former name stays for the branches that still have that name.
      if (claim instanceof Claim.Gone
          || (isReplaced(file, claim) && new Owned(project.root()).holds(file))) {
        gone.add(store.unread(file));
      } else if (claim instanceof Claim.Doubtful doubt) {
        doubtful.computeIfAbsent(doubt.why(), unused -> new ArrayList<>()).add(project.show(file));
      }
    }
    return new Unclaimed(
        gone,
        doubtful.entrySet().stream()
            .map(
                entry ->
                    "kept "
                        + Words.some(entry.getValue(), MOST_NAMED)
                        + ", which may still have a case: "
                        + entry.getKey()
                        + ".")
            .toList());
  }

  private static boolean isReplaced(Path file, Claim claim) {
    return claim instanceof Claim.Renamed renamed
        && renamed.later().stream()
            .anyMatch(name -> Files.exists(BaselineStore.beside(file, name)));
  }

  public String namesOfGone() {
    return Words.some(gone.stream().map(file -> "baselines/" + file.path()).toList(), MOST_NAMED);
  }
}
