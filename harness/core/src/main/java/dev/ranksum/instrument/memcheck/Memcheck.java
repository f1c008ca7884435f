package dev.ranksum.instrument.memcheck;

import dev.ranksum.instrument.Wrapper;
import dev.ranksum.instrument.valgrind.ValgrindInstrument;
import dev.ranksum.launch.Folders;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Format;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs a case once under Valgrind's Memcheck. */
public final class Memcheck extends ValgrindInstrument {
  public Memcheck() {
    super(new MemcheckFormat());
  }

  @Override
  public List<Format> formats() {
    return List.of(format());
  }

  @Override
  protected List<String> ownSources() {
    return List.of("watch");
  }

  @Override
  public List<Wrapper> wrappers(Settings settings, Folders folders) {
    return List.of(
        new Wrapper(
            "Memcheck",
            Wrapper.Use.OWN_LAUNCH,
            "watch",
            Map.of(IGNORED, ignored(settings)),
            metric -> false));
  }

  @Override
  public Optional<String> adviceOnTimeout(Settings settings) {
    return Optional.of(
        "Memcheck runs a program about 50 times slower: check a smaller problem, or raise \"timeout\".");
  }
}
