package dev.ranksum.profile;

import dev.ranksum.input.Source;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.text.Glob;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** One kind of output that Ranksum can read. */
public interface Format {
  String name();

  /** The keys that a collector may set, beside {@code format} and {@code files}. */
  default List<String> keys() {
    return List.of();
  }

  /** Whether the format lists every call, so that what it does not list is zero. */
  default boolean isComplete() {
    return false;
  }

  /** Whether any of its measures can be a timing. */
  default boolean hasTimings() {
    return true;
  }

  /** Whether this format's files hold those of another, and so show its marks too. */
  default boolean embeds(String otherFormat) {
    return false;
  }

  /** Whether a region's time is spent in MPI. */
  default boolean isMpi(String region) {
    return region.startsWith("MPI");
  }

  /** The files to read where a collector names none; nothing for standard output. */
  default List<Glob> usualFiles() {
    return List.of();
  }

  /** The files that a collector names, and those that they may refer to. */
  default List<Glob> withCompanions(List<Glob> files) {
    return files;
  }

  /** What it means that a launch wrote none of the files, if the format knows. */
  default Optional<String> whyAbsent() {
    return Optional.empty();
  }

  /** What the files of a launch that failed add to its cause, as whole sentences. */
  default Optional<String> whyFailed(List<Source> sources, boolean timedOut) throws IOException {
    return Optional.empty();
  }

  /**
   * Whether a file's first bytes show that it is of this format. Such a file is not searched for
   * marked lines.
   */
  default boolean isSignedBy(byte[] head) {
    return false;
  }

  /** Whether a line shows that its file is of this format. */
  default boolean isMarkedBy(String line) {
    return false;
  }

  /**
   * Whether a weaker clue, such as its name, points to this format for a file that has no format's
   * signature or mark.
   */
  default boolean isSuggestedBy(Source source) throws IOException {
    return false;
  }

  /**
   * A reader with a collector's settings.
   *
   * @throws InputException if they make no sense
   */
  Reader configure(Settings settings);

  /** Reads all the files of one launch. */
  interface Reader {
    /**
     * Sends every measurement to the sink.
     *
     * @throws CaseFailure if the files are damaged, or say that the program failed
     */
    void read(List<Source> sources, Sink sink) throws IOException;
  }
}
