package dev.ranksum.instrument.valgrind;

import dev.ranksum.input.Source;
import dev.ranksum.instrument.IgnoredPrograms;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Format;
import dev.ranksum.profile.Sink;
import dev.ranksum.text.Glob;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.Optional;

/**
 * What a launch under Valgrind leaves of each program that it starts: a record, and for each of its
 * processes Valgrind's log and the tool's own file.
 */
public abstract class ValgrindFormat implements Format {
  protected static final String IGNORE = IgnoredPrograms.KEY;

  private final String name;

  protected ValgrindFormat(String name) {
    this.name = name;
  }

  /** Reads the tool's own files. */
  protected abstract void read(List<StartedProgram> programs, Sink sink) throws IOException;

  @Override
  public String name() {
    return name;
  }

  /** The names of its folders and the first line of its records begin with this. */
  String prefix() {
    return "ranksum-" + name;
  }

  private String header() {
    return prefix() + " 2";
  }

  @Override
  public List<String> keys() {
    return List.of(IGNORE);
  }

  @Override
  public boolean hasTimings() {
    return false;
  }

  @Override
  public List<Glob> usualFiles() {
    return List.of(new Glob("**/" + prefix() + ".*"));
  }

  @Override
  public Optional<String> whyAbsent() {
    return Optional.of("nothing ran under Valgrind. The ranks must see the case's folder.");
  }

  @Override
  public Optional<String> whyFailed(List<Source> sources, boolean timedOut) throws IOException {
    for (StartedProgram program : programsAmong(sources)) {
      Optional<String> failure = program.failure();
      if (failure.isPresent()) {
        return failure;
      }
    }
    return Optional.empty();
  }

  @Override
  public boolean isMarkedBy(String line) {
    return line.equals(header());
  }

  public List<StartedProgram> programsAmong(List<Source> sources) throws IOException {
    return StartedProgram.among(sources, header());
  }

  @Override
  public Reader configure(Settings settings) {
    // Only the launch uses this key. Reading it here shows a mistake before anything runs.
    IgnoredPrograms.of(settings);
    return (sources, sink) -> read(programsAmong(sources), sink);
  }
}
