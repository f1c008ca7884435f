package dev.ranksum.instrument.valgrind;

import dev.ranksum.input.Source;
import dev.ranksum.model.CaseFailure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One program that a launch started.
 *
 * @param files what Valgrind has written for its own process, and for those that it forked
 */
public record StartedProgram(ProgramRecord about, List<Source> files) {
  public static final String OR_IGNORE =
      " To run it without Valgrind, add its name to the collector's \"ignore\".";

  /** From the files of a launch, in which each {@code ID.PID.*} belongs to an {@code ID.txt}. */
  static List<StartedProgram> among(List<Source> sources, String header) throws IOException {
    Map<String, List<Source>> files = new HashMap<>();
    for (Source source : sources) {
      if (!source.hasExtension("txt")) {
        files
            .computeIfAbsent(
                source.name().replaceFirst("\\d+\\.\\w+$", "txt"), unused -> new ArrayList<>())
            .add(source);
      }
    }
    List<StartedProgram> programs = new ArrayList<>();
    for (Source source : sources) {
      if (source.hasExtension("txt")) {
        programs.add(
            new StartedProgram(
                ProgramRecord.read(source, header), files.getOrDefault(source.name(), List.of())));
      }
    }
    return programs;
  }

  public List<Source> logs() {
    return filesWith("log");
  }

  public List<Source> filesWith(String extension) {
    return files.stream().filter(file -> file.hasExtension(extension)).toList();
  }

  /** What Valgrind knows of why the launch failed. */
  public Optional<String> failure() throws IOException {
    for (Source log : logs()) {
      Optional<String> failure = ValgrindLog.read(log).failure();
      if (failure.isPresent()) {
        return Optional.of(about.title() + " " + failure.get());
      }
    }
    return Optional.empty();
  }

  /** The file of the same process that has another extension. It may not exist. */
  public static Source beside(Source file, String extension) {
    String name = String.valueOf(file.path().getFileName());
    return new Source(
        file.path().resolveSibling(name.replaceFirst("\\w+$", extension)),
        file.name().replaceFirst("\\w+$", extension));
  }

  /** For a program that runs without Valgrind, and may start others. */
  public void requireFollowed() {
    if (about.lacksTheLibrary()) {
      throw error(
          "did not load Ranksum's library, so what it started ran without Valgrind. Does it use another libc than the compiler \"cc\"?"
              + OR_IGNORE);
    }
  }

  /** With a phrase that follows the program's name. */
  public CaseFailure error(String phrase) {
    return new CaseFailure(about.title() + " " + phrase);
  }
}
