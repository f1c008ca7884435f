package dev.ranksum.launch.keep;

import dev.ranksum.files.Trees;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import dev.ranksum.launch.keep.Input.Aspect;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.commons.io.function.IOConsumer;

/** Proves that a kept build is still right, or else makes it anew in an empty folder. */
final class Rebuild {
  private final KeptFolder kept;
  private final Path sources;
  private final Products products;
  private final HostScripts notes;
  private final IOConsumer<String> log;

  /** The inputs of the last build as they are now. */
  private final Map<String, Input> before = new TreeMap<>();

  private Map<String, String> hashes = Map.of();

  Rebuild(KeptFolder kept, Function<String, Step> step, Workplace host, IOConsumer<String> log)
      throws IOException {
    this.kept = kept;
    this.log = log;
    sources = kept.mirror().isPresent() ? kept.mirror().get().update() : kept.sourceRoot();
    products = new Products(Files.createDirectories(kept.path()));
    Workplace.Places places = host.enter(sources);
    notes = new HostScripts(kept.notes(), host, places, step.apply(places.sources()));
  }

  Outcome run() throws IOException {
    try {
      Optional<Proof> last = Proof.in(kept.home());
      PathStates look =
          new PathStates(
              notes,
              List.of("conditions.sh", "look.sh"),
              last.map(Proof::aspects).orElse(Map.of()),
              List.of(),
              last.map(Proof::hashes).orElse(Map.of()));
      Conditions conditions = Conditions.in(notes);
      hashes = look.settledHashes();
      if (last.isEmpty()) {
        Trees.delete(kept.cache());
        return build(conditions, "no finished build is kept for it");
      }
      last.get().aspects().forEach((path, aspects) -> before.put(path, look.input(path, aspects)));
      Optional<String> change = change(last.get(), conditions);
      if (change.isEmpty()) {
        log.accept(
            "is reused: nothing has changed at the " + before.size() + " paths that it used");
        return Outcome.DONE_BEFORE;
      }
      if (!cacheHolds(last.get(), conditions)) {
        Trees.delete(kept.cache());
        before.replaceAll((path, input) -> input.apartFromCache());
      }
      return build(conditions, change.get());
    } catch (NoProof e) {
      return plainly(e.reason());
    } finally {
      // They hold the values of the environment.
      Trees.discard(kept.notes());
    }
  }

  private Optional<String> change(Proof last, Conditions now) throws IOException, NoProof {
    if (!last.doubt().isEmpty()) {
      return Optional.of("the last build cannot be reused, since " + last.doubt());
    }
    Optional<String> condition =
        now.changeSince(
            last.conditions(), notes, PathStates.having(Aspect.CONTENT, last.aspects()));
    if (condition.isPresent()) {
      return Optional.of(condition.get() + " has changed");
    }
    List<String> changed = changedInputs(last).stream().map(notes::show).distinct().toList();
    if (!changed.isEmpty()) {
      return Optional.of(
          Words.some(changed, 3) + (changed.size() == 1 ? " has" : " have") + " changed");
    }
    return products.restore(last.products()).map(file -> "its product " + file + " has changed");
  }

  private List<String> changedInputs(Proof last) {
    return before.keySet().stream()
        .filter(path -> !Objects.equals(before.get(path), last.inputs().get(path)))
        .toList();
  }

  private boolean cacheHolds(Proof last, Conditions now) throws IOException, NoProof {
    List<String> hidden = PathStates.having(Aspect.BEHIND_CACHE, last.aspects());
    return changedInputs(last).stream().noneMatch(Set.copyOf(hidden)::contains)
        && now.compileAs(last.conditions(), notes, hidden);
  }

  private Outcome build(Conditions conditions, String reason) throws IOException {
    boolean observed = conditions.obstacle().isEmpty();
    begin(observed ? reason : conditions.obstacle());
    Outcome outcome =
        notes
            .host()
            .build(
                notes.step(
                    List.of("build.sh"),
                    notes.places().folder(),
                    notes.build().script(),
                    observed ? "observed" : "unobserved"));
    if (outcome.timedOut() || outcome.flooded()) {
      return outcome;
    }
    Map<String, Input> inputs = Map.of();
    String doubt = "it was not observed";
    boolean believed = outcome.succeeded();
    if (observed) {
      try {
        SyscallTrace trace = readTrace();
        BuildProof evidence = new BuildProof(trace, notes, before, hashes, kept.reports(sources));
        inputs = evidence.inputs;
        hashes = evidence.look.settledHashes();
        doubt = evidence.doubt;
        believed &= !trace.disturbed;
        if (evidence.spoilsCache) {
          Trees.delete(kept.cache());
        }
      } catch (NoProof e) {
        doubt = e.reason();
        Trees.delete(kept.cache());
      }
    }
    if (!believed) {
      // Red must be believed too.
      outcome = plainly("a failure may come from strace or ccache, so it runs without them");
      doubt = outcome.succeeded() ? "it works only without strace and ccache" : "it failed";
    }
    if (outcome.succeeded() && observed && !doubt.isEmpty()) {
      log.accept("cannot be reused, since " + doubt);
    }
    new Proof(
            conditions, inputs, hashes, doubt.isEmpty() ? products.read(Map.of()) : Map.of(), doubt)
        .writeTo(kept.home());
    return outcome;
  }

  private SyscallTrace readTrace() throws IOException, NoProof {
    List<String> start = notes.list("start");
    Path file = kept.notes().resolve("trace");
    if (start.size() != 5 || !start.get(0).matches("[\\d.]+") || !Files.exists(file)) {
      throw new NoProof("strace has recorded nothing");
    }
    return new SyscallTrace(
        new SyscallTrace.Start(
            new BigDecimal(start.get(0)), start.get(1), start.get(2), start.get(3), start.get(4)),
        file);
  }

  /** Runs the build as if it were not kept. */
  private Outcome plainly(String reason) throws IOException {
    begin(reason);
    return notes.host().build(notes.build());
  }

  private void begin(String reason) throws IOException {
    log.accept("starts afresh: " + reason);
    kept.empty();
    notes.clear();
    if (kept.mirror().isPresent()) {
      kept.mirror().get().renew();
      notes.host().enter(sources);
    }
  }
}
