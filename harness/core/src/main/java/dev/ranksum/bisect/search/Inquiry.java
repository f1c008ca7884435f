package dev.ranksum.bisect.search;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Puts each question to the oracle once, unless an answer is doubted, and remembers the unusable
 * commits.
 */
final class Inquiry {
  private static final int MOST_ATTEMPTS = 2;

  private final Oracle oracle;
  private final Map<Question, Reading> answers = new HashMap<>();
  private final Map<Question, Integer> attempts = new HashMap<>();
  private final Map<String, String> unusable = new LinkedHashMap<>();

  Inquiry(Oracle oracle) {
    this.oracle = oracle;
  }

  /** The latest answer; empty if either commit is unusable. */
  Optional<Reading> ask(Question.Purpose purpose, String from, String to) {
    Question first = new Question(purpose, from, to, 0);
    Question question = new Question(purpose, from, to, attempts.getOrDefault(first, 0));
    if (!answers.containsKey(question) && !isUnusable(from) && !isUnusable(to)) {
      try {
        answers.put(question, oracle.ask(question));
      } catch (Unusable e) {
        unusable.put(e.commit(), e.why());
      }
    }
    return Optional.ofNullable(answers.get(question));
  }

  /**
   * Has the question measured anew when it is next asked. Returns false if that would be in vain.
   */
  boolean doubt(Question.Purpose purpose, String from, String to) {
    Question first = new Question(purpose, from, to, 0);
    int next = attempts.getOrDefault(first, 0) + 1;
    if (!oracle.isNoisy() || next == MOST_ATTEMPTS) {
      return false;
    }
    attempts.put(first, next);
    return true;
  }

  /** Asks again before it accepts any answer but a loss, since noise can hide one. */
  Optional<Reading> insist(Question.Purpose purpose, String from, String to) {
    Optional<Reading> first = ask(purpose, from, to);
    return first.isPresent() && !first.get().isWorse() && doubt(purpose, from, to)
        ? ask(purpose, from, to)
        : first;
  }

  /** Whether others can be held to a commit. */
  boolean repeats(String commit) {
    return oracle.isStatistical()
        || ask(Question.Purpose.CONTROL, commit, commit)
            .filter(twice -> twice.change() == Reading.Change.SAME)
            .isPresent();
  }

  void narrowed(int suspects) {
    oracle.narrowed(suspects);
  }

  boolean isUnusable(String commit) {
    return unusable.containsKey(commit);
  }

  Map<String, String> unusable() {
    return new LinkedHashMap<>(unusable);
  }
}
