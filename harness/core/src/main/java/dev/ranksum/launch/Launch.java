package dev.ranksum.launch;

import dev.ranksum.text.Glob;
import dev.ranksum.text.NaturalOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One repetition.
 *
 * @param after how the step that follows it ended, if one ran
 * @param written the wanted files that it wrote, by their path in the work folder. A file that was
 *     there before and is unchanged is not among them.
 */
public record Launch(Outcome outcome, Optional<Outcome> after, SortedMap<String, Path> written) {
  public static SortedMap<String, Path> select(Path folder, Stream<Path> files, List<Glob> wanted) {
    SortedMap<String, Path> selected = new TreeMap<>(NaturalOrder::compare);
    files.forEach(
        file -> {
          String name = folder.relativize(file).toString();
          if (wanted.stream().anyMatch(glob -> glob.covers(name))) {
            selected.put(name, file);
          }
        });
    return selected;
  }
}
