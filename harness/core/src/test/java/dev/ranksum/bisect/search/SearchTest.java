package dev.ranksum.bisect.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Each commit adds to a count, and a merge has what both its parents have. */
class SearchTest {
  private static final class Repository implements Oracle {
    final List<List<String>> parents = new ArrayList<>();
    final List<Set<Integer>> ancestry = new ArrayList<>();
    final Map<Integer, Integer> adds = new HashMap<>();
    final Set<String> broken = new HashSet<>();
    final List<Question> asked = new ArrayList<>();
    Predicate<Question> lies = question -> false;
    boolean noisy;
    int band;

    static Repository linear(int commits) {
      Repository repository = new Repository();
      repository.commit();
      IntStream.range(0, commits).forEach(repository::commit);
      return repository;
    }

    int commit(int... from) {
      Set<Integer> has = new HashSet<>(Set.of(parents.size()));
      Arrays.stream(from).mapToObj(ancestry::get).forEach(has::addAll);
      ancestry.add(has);
      parents.add(Arrays.stream(from).mapToObj(String::valueOf).toList());
      return parents.size() - 1;
    }

    int value(String commit) {
      return ancestry.get(Integer.parseInt(commit)).stream()
          .mapToInt(one -> adds.getOrDefault(one, 0))
          .sum();
    }

    Trail search(int good) {
      Map<String, List<String>> graph = new LinkedHashMap<>();
      for (int i = parents.size() - 1; i >= 0; i--) {
        graph.put(String.valueOf(i), parents.get(i));
      }
      return Search.run(
          new CommitGraph(graph), this, String.valueOf(good), String.valueOf(parents.size() - 1));
    }

    @Override
    public Reading ask(Question question) {
      asked.add(question);
      for (String commit : List.of(question.from(), question.to())) {
        if (broken.contains(commit)) {
          throw new Unusable(commit, "it does not build");
        }
      }
      int loss = value(question.to()) - value(question.from());
      Reading.Change change =
          loss > band
              ? Reading.Change.WORSE
              : loss < -band ? Reading.Change.BETTER : Reading.Change.SAME;
      if (lies.test(question)) {
        change = change == Reading.Change.SAME ? Reading.Change.WORSE : Reading.Change.SAME;
      }
      return new Reading(change, loss, "");
    }

    @Override
    public boolean isNoisy() {
      return noisy;
    }

    @Override
    public boolean isStatistical() {
      return noisy;
    }
  }

  private static Repository tangled(Random random) {
    Repository repository = Repository.linear(0);
    List<Integer> tips = new ArrayList<>(List.of(0));
    for (int i = 0; i < 30 || tips.size() > 1; i++) {
      int one = random.nextInt(tips.size());
      int other = random.nextInt(tips.size());
      int action = i < 30 ? random.nextInt(6) : 1;
      if (action == 0) {
        tips.add(repository.commit(tips.get(one)));
      } else if (action <= 2 && one != other) {
        tips.set(one, repository.commit(tips.get(one), tips.get(other)));
        if (action == 1) {
          tips.remove(other);
        }
      } else {
        tips.set(one, repository.commit(tips.get(one)));
      }
    }
    repository.commit(tips.get(0));
    return repository;
  }

  @Property(tries = 500, seed = "1")
  void inAnyHistoryTheCulpritIsNamedOrLiesInTheRangeAndNoOtherCommitIsBlamed(@ForAll long seed) {
    Random random = new Random(seed);
    Repository repository = tangled(random);
    int bad = repository.parents.size() - 1;
    int good = random.nextInt(8);
    List<Integer> since =
        IntStream.rangeClosed(0, bad)
            .filter(one -> !repository.ancestry.get(good).contains(one))
            .boxed()
            .toList();
    int culprit = since.get(random.nextInt(since.size()));
    repository.adds.put(good, 10 * (random.nextInt(3) - 1));
    repository.adds.put(culprit, 5);
    boolean breaks = random.nextBoolean();
    since.stream()
        .filter(one -> breaks && one != bad && random.nextInt(5) == 0)
        .forEach(one -> repository.broken.add(one.toString()));

    Trail trail = repository.search(good);

    assertThat(trail.steps())
        .singleElement()
        .satisfies(step -> assertThat(step.suspects()).contains(String.valueOf(culprit)));
    if ((!breaks && repository.value(String.valueOf(good)) == 0) || trail.firstBad().isPresent()) {
      assertThat(trail.firstBad()).contains(String.valueOf(culprit));
    }
  }

  @Test
  void sixtyFourCommitsTakeSixProbesAndABrokenStretchIsNotTriedOneByOne() {
    Repository repository = Repository.linear(64);
    repository.adds.put(55, 1);
    assertThat(repository.search(0).firstBad()).contains("55");
    assertThat(repository.asked)
        .filteredOn(question -> question.purpose() == Question.Purpose.PROBE)
        .hasSize(6);
    IntStream.range(20, 45).forEach(one -> repository.broken.add(String.valueOf(one)));
    Trail trail = repository.search(0);
    assertThat(trail.firstBad()).contains("55");
    assertThat(trail.unusable()).hasSizeLessThan(4);
  }

  @Test
  void severalStepsAreNamedAndOneThatWasTakenBackIsNotBlamed() {
    Repository repository = Repository.linear(16);
    repository.adds.putAll(Map.of(3, 5, 9, 2, 14, 1));
    assertThat(repository.search(0).steps()).map(Loss::to).containsExactly("3", "9", "14");
    for (int later : List.of(2, 7)) {
      repository.adds.putAll(Map.of(9, -5, 14, later));
      Trail trail = repository.search(0);
      assertThat(trail.steps()).map(Loss::to).containsExactly("14");
      assertThat(trail.undone()).map(Loss::to).containsExactly("3");
    }
  }

  @Test
  void changesWithinTheBandThatAddUpAreARange() {
    Repository repository = Repository.linear(16);
    repository.band = 5;
    repository.adds.putAll(Map.of(6, 3, 9, 3));
    Trail trail = repository.search(0);
    assertThat(trail.firstBad()).isEmpty();
    assertThat(trail.steps())
        .singleElement()
        .satisfies(
            step -> {
              assertThat(step.shape()).isEqualTo(Loss.Shape.GRADUAL);
              assertThat(step.suspects()).containsExactly("6", "7", "8", "9");
            });
  }

  @Test
  void aMergeThatAddsToItsBranchIsAStepOfItsOwn() {
    Repository repository = Repository.linear(2);
    int branch = repository.commit(1);
    int merge = repository.commit(2, repository.commit(branch));
    repository.adds.putAll(Map.of(branch, 1, merge, 1));
    assertThat(repository.search(0).steps()).map(Loss::to).containsExactly("" + branch, "" + merge);
  }

  @Test
  void aCulpritOnABranchOfABranchHasTheMergeIntoTheMainLine() {
    Repository repository = Repository.linear(2);
    int culprit = repository.commit(1);
    int merge = repository.commit(2, repository.commit(repository.commit(1), culprit));
    repository.adds.put(culprit, 1);
    List<Loss> steps = repository.search(0).steps();
    assertThat(steps).map(Loss::to).containsExactly("" + culprit);
    assertThat(steps.get(0).merge()).contains("" + merge);
  }

  @Test
  void anyOneWrongProbeIsFoundOut() {
    for (int wrong = 1; wrong < 32; wrong++) {
      Repository repository = Repository.linear(32);
      String commit = String.valueOf(wrong);
      repository.noisy = true;
      repository.adds.put(21, 1);
      repository.lies =
          question ->
              question.purpose() == Question.Purpose.PROBE
                  && question.attempt() == 0
                  && question.to().equals(commit);
      assertThat(repository.search(0).steps())
          .as(commit)
          .map(Loss::suspects)
          .containsExactly(List.of("21"));
    }
  }

  @Test
  void aFalseAlarmAtTheEndsBlamesNoOne() {
    Repository repository = Repository.linear(8);
    repository.noisy = true;
    repository.lies = question -> question.purpose() == Question.Purpose.ENDS;
    Trail trail = repository.search(0);
    assertThat(trail.steps()).isEmpty();
    assertThat(trail.doubts()).map(Doubt::cause).containsExactly(Doubt.Cause.UNCONFIRMED);
  }

  @Test
  void aMetricThatEveryCommitMovesIsFollowedOnlySoFar() {
    Repository repository = Repository.linear(40);
    IntStream.rangeClosed(1, 40).forEach(one -> repository.adds.put(one, 1));
    Trail trail = repository.search(0);
    assertThat(trail.steps()).hasSize(8);
    assertThat(trail.doubts()).containsExactly(new Doubt(Doubt.Cause.NOT_SEARCHED, "8", "40"));
  }
}
