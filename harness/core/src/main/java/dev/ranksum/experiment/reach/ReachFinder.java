package dev.ranksum.experiment.reach;

import dev.ranksum.experiment.outline.Language;
import dev.ranksum.experiment.outline.Outline.Content;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.review.Reach;
import dev.ranksum.model.review.Reach.State;
import dev.ranksum.model.review.Reach.Why;
import dev.ranksum.profile.code.Executed;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/** Adds up what the cases of a run have run of a change. Threads may share it. */
public final class ReachFinder {
  private static final int MOST_TEXTS = 20;
  private static final int LONGEST_TEXT = 160;

  private final ChangedCode code;
  private final int removed;
  private final List<String> otherFiles;

  /** For each changed file, by the number of the line. */
  private final Map<String, State[]> states = new HashMap<>();

  /** By the path, the size and the dates of a program. A suite's tests share their libraries. */
  private final Map<String, ObjectLines> known = new HashMap<>();

  /** For each case that was added, why it may have run more than is known. */
  private final Map<String, Optional<Why>> cases = new HashMap<>();

  /** With the {@code removed} lines and the {@code otherFiles} of a {@link Reach}. */
  public ReachFinder(ChangedCode code, int removed, List<String> otherFiles) {
    this.code = code;
    this.removed = removed;
    this.otherFiles = otherFiles;
    for (ChangedFile file : code.files()) {
      State[] own = new State[file.lines().length()];
      for (int line : file.lines().stream().toArray()) {
        own[line] = file.outline().of(line) == Content.STATEMENT ? State.ABSENT : State.NO_CODE;
      }
      states.put(file.name(), own);
    }
  }

  /** Whether a launch that traces Python's lines would tell more. */
  public boolean wantsPython() {
    return code.files().stream()
        .filter(file -> file.language() == Language.PYTHON)
        .anyMatch(
            file ->
                file.lines().stream().anyMatch(line -> file.outline().of(line) != Content.NOTHING));
  }

  /** Adds a case that has counted its work. It never fails, since no verdict depends on it. */
  public void add(String caseId, Executed executed, Workbench bench) {
    try {
      CaseReach reach =
          new CaseReach(
              executed,
              objectsOf(executed, bench),
              code.match(executed.python().keySet(), bench),
              bench);
      add(caseId, reach::of);
    } catch (IOException | UncheckedIOException | InvalidPathException | CaseFailure unreadable) {
      addUncounted(caseId, Why.UNREADABLE);
    }
  }

  /** Adds a case that may have run any line, unless it was added before. */
  public synchronized void addUncounted(String caseId, Why why) {
    if (!cases.containsKey(caseId)) {
      add(caseId, file -> CaseReach.OfFile.unknown(file, why));
    }
  }

  private Map<String, ObjectLines> objectsOf(Executed executed, Workbench bench)
      throws IOException {
    Map<String, ObjectLines> objects = new HashMap<>();
    if (code.files().stream().allMatch(file -> file.language() == Language.PYTHON)) {
      return objects;
    }
    List<String> paths = executed.objects().stream().filter(bench::isWorthALook).toList();
    List<String> stamps = bench.ask("stat -L -c '%d %i %s %y %z %n' --", paths);
    for (String path : paths) {
      String stamp =
          stamps.stream()
              .filter(line -> line.endsWith(" " + path))
              .findFirst()
              .orElseThrow(() -> new IOException(path + " is gone"));
      synchronized (known) {
        ObjectLines lines = known.get(stamp);
        if (lines == null) {
          lines = ObjectLines.of(path, code, bench);
          known.put(stamp, lines);
        }
        objects.put(path, lines);
      }
    }
    return objects;
  }

  private synchronized void add(String caseId, Function<ChangedFile, CaseReach.OfFile> reach) {
    Optional<Why> doubt = Optional.empty();
    for (ChangedFile file : code.files()) {
      CaseReach.OfFile found = reach.apply(file);
      State[] own = statesOf(file);
      for (int line : file.lines().stream().toArray()) {
        State state = found.states().apply(line);
        own[line] = own[line].or(state);
        if (state == State.UNKNOWN && doubt.isEmpty()) {
          doubt = Optional.of(found.why().apply(line));
        }
      }
    }
    cases.put(caseId, doubt);
  }

  private State[] statesOf(ChangedFile file) {
    return states.getOrDefault(file.name(), new State[0]);
  }

  /** What the cases so far have run, of {@code all} that the scenarios have. */
  public synchronized Reach result(int all) {
    List<Reach.Uncounted> uncounted = new ArrayList<>();
    cases.forEach(
        (id, doubt) -> doubt.ifPresent(why -> uncounted.add(new Reach.Uncounted(id, why))));
    return new Reach(
        code.files().stream().map(this::resultOf).toList(),
        removed,
        otherFiles,
        all,
        cases.size(),
        uncounted);
  }

  private Reach.Source resultOf(ChangedFile file) {
    SortedMap<Integer, State> lines = new TreeMap<>();
    SortedMap<Integer, String> texts = new TreeMap<>();
    for (int line : file.lines().stream().toArray()) {
      State state = statesOf(file)[line];
      lines.put(line, state);
      if (state.isMissed() && texts.size() < MOST_TEXTS) {
        texts.put(line, Words.shortened(file.outline().code().get(line - 1).strip(), LONGEST_TEXT));
      }
    }
    return new Reach.Source(file.name(), lines, texts);
  }
}
