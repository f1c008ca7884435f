package dev.ranksum.profile.collect;

import dev.ranksum.files.Trees;
import dev.ranksum.input.Source;
import dev.ranksum.model.InputException;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.reduce.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A profile that already lies on disk: files, or folders of them. */
public record StoredProfile(List<Source> sources, Collector collector) {
  /**
   * Finds the files and their format.
   *
   * @param settings a collector's keys; without {@code format}, it is recognised
   * @throws InputException if there are no files, or their format is not clear
   */
  public static StoredProfile open(List<Path> paths, Settings settings) throws IOException {
    List<Source> sources = new ArrayList<>();
    for (Path path : paths) {
      if (!Files.exists(path)) {
        throw new InputException(path + ": no such file or folder.");
      }
      List<Path> files =
          Trees.files(
              path,
              file -> !file.equals(path) && String.valueOf(file.getFileName()).startsWith("."));
      if (files.isEmpty()) {
        throw new InputException(path + " holds no file to read.");
      }
      files.forEach(file -> sources.add(new Source(file, file.toString())));
    }
    Optional<String> named = settings.oneOf("format", Formats.names());
    String format = named.isPresent() ? named.get() : Formats.recognise(sources);
    return new StoredProfile(
        sources, Formats.configure(new Case.Collect(format, List.of(), settings)));
  }

  public Sample sample() throws IOException {
    return collector.sample(sources, 0).current();
  }
}
