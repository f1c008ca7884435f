package dev.ranksum.collect;

import dev.ranksum.field.store.Archive;
import dev.ranksum.input.Source;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.profile.Format;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.reduce.Reducer;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * A format with a user's settings.
 *
 * @param files those to read; none for standard output
 * @param source what its metrics are said to come from
 */
public record Collector(
    Format kind, List<Glob> files, Format.Reader reader, String source, boolean optional) {
  public String format() {
    return kind.name();
  }

  /** What to say when a launch has written none of its files. */
  public String absence() {
    return kind.whyAbsent()
        .orElse(
            "the launch wrote no file that matches "
                + Words.some(files.stream().map(Glob::text).toList(), 5)
                + ". A file that was there before the launch is not read: it could be stale.");
  }

  /** What the files of a launch that failed add to its cause. Damaged files add nothing. */
  public Optional<String> whyFailed(List<Source> sources, boolean timedOut) throws IOException {
    try {
      return kind.whyFailed(sources, timedOut);
    } catch (CaseFailure e) {
      return Optional.empty();
    }
  }

  /**
   * Reads the files of one launch.
   *
   * @throws CaseFailure if they cannot be read, or say that the program failed
   */
  public void read(List<Source> sources, Sink sink) throws IOException {
    reader.read(sources, sink);
  }

  /**
   * Reads the files of one launch, and reduces them over ranks.
   *
   * @param expectedRanks how many were launched, or 0
   */
  public Sample sample(List<Source> sources, int expectedRanks) throws IOException {
    return sample(sources, expectedRanks, Archive.IN_PLACE);
  }

  /** The same for files that will not last. */
  public Sample sample(List<Source> sources, int expectedRanks, Archive archive)
      throws IOException {
    return sample(sources, expectedRanks, archive, true);
  }

  /** The same for a listing, in which a part that has failed is only a note. */
  Sample listing(List<Source> sources) throws IOException {
    return sample(sources, 0, Archive.IN_PLACE, false);
  }

  private Sample sample(List<Source> sources, int expectedRanks, Archive archive, boolean judged)
      throws IOException {
    Reducer reducer = new Reducer(source, kind.isComplete(), kind::isMpi, expectedRanks, archive);
    read(sources, reducer);
    Sample sample = reducer.finish();
    if (reducer.failure().isPresent() && (judged || sample.readings().isEmpty())) {
      throw reducer.failure().get();
    }
    if (sample.readings().isEmpty() && sample.defects().reports().isEmpty() && !optional) {
      throw sources.get(0).error(1, "there is no " + format() + " data in it.");
    }
    return sample;
  }
}
