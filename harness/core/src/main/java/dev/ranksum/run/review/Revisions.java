package dev.ranksum.run.review;

import dev.ranksum.model.InputException;
import dev.ranksum.run.base.Base;
import dev.ranksum.run.plan.RunOptions;
import dev.ranksum.vcs.Checkouts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The commits that a review reads, each once. */
final class Revisions {
  private final RunOptions options;
  private final Path scratch;
  private final Map<String, Base> read = new HashMap<>();

  Revisions(RunOptions options, Path scratch, Optional<Base> against) {
    this.options = options;
    this.scratch = scratch;
    against.ifPresent(
        base ->
            Optional.ofNullable(base.checkout().commit())
                .ifPresent(commit -> read.put(commit, base)));
  }

  /** Empty if git cannot give its files, as in a partial clone without a network. */
  Optional<Base> at(Optional<String> commit) throws IOException {
    if (commit.isPresent() && !read.containsKey(commit.get())) {
      try {
        Checkouts checkouts = new Checkouts(options.project(), scratch.resolve(commit.get()));
        read.put(commit.get(), new Base(checkouts.named(commit.get()), options));
      } catch (InputException unavailable) {
        return Optional.empty();
      }
    }
    return commit.map(read::get);
  }
}
