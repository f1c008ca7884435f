package dev.ranksum.collect;

import dev.ranksum.files.Trees;
import dev.ranksum.input.Source;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Format;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.scenario.NamedFormats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A profile that already lies on disk: files, or folders of them. */
public record StoredProfile(List<Source> sources, Collector collector) {
  /**
   * Finds the files and their format, which may be one that the project defines.
   *
   * @param settings a collector's keys; without {@code format}, it is recognised
   * @throws InputException if there are no files, or their format is not clear
   */
  public static StoredProfile open(List<Path> paths, Settings settings, Project project)
      throws IOException {
    NamedFormats defined = NamedFormats.of(project, Formats.vocabulary());
    List<Format> own =
        defined.ownNames().stream()
            .<Format>map(name -> new DeclaredFormat(name, () -> defined))
            .toList();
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
    Optional<String> named =
        settings.oneOf(
            "format",
            Stream.concat(Formats.names().stream(), own.stream().map(Format::name)).toList());
    String format =
        named.isPresent() ? named.get() : Formats.recognise(sources, own, settings.keys());
    Case.Collect collect = new Case.Collect(format, List.of(), settings, Optional.empty());
    return new StoredProfile(
        sources,
        own.stream()
            .filter(one -> one.name().equals(format))
            .findFirst()
            .map(one -> Formats.configure(one, collect))
            .orElseGet(() -> Formats.configure(collect)));
  }

  /** What the files hold, to be shown. */
  public Sample sample() throws IOException {
    return collector.listing(sources);
  }

  /** The same to be judged, so that no part may have failed. */
  public Sample sampleToJudge() throws IOException {
    return collector.sample(sources, 0);
  }
}
