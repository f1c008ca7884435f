package dev.ranksum.experiment.side;

import dev.ranksum.collect.Collector;
import dev.ranksum.experiment.race.Reordered;
import dev.ranksum.instrument.Wrapper;
import dev.ranksum.instrument.chain.Link;
import dev.ranksum.launch.Launch;
import dev.ranksum.launch.stage.Task;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.LaunchFailure;
import dev.ranksum.model.spec.Case;
import dev.ranksum.profile.code.Executed;
import dev.ranksum.profile.code.FoundDefects;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The launches that an instrument has to itself. */
final class UntimedLaunches {
  /** The launch of an instrument that is not timed, and what each time has given. */
  private record Untimed(
      Link link, Task task, List<Collector> collectors, List<List<Sample>> taken) {
    /** It takes the place of a task that the instrument may have made fail. */
    Task cautious() {
      Map<String, String> caution = link.instrument().caution();
      return caution.isEmpty() ? task : task.withDefaults(caution).asDispensable(true);
    }
  }

  private final Case wanted;
  private final Attempts attempts;
  private final Profiles profiles;
  private final PlaceFinder places;
  private final List<Untimed> untimed = new ArrayList<>();

  UntimedLaunches(Case wanted, Attempts attempts, Profiles profiles, PlaceFinder places) {
    this.wanted = wanted;
    this.attempts = attempts;
    this.profiles = profiles;
    this.places = places;
  }

  void add(Link link, Task task, List<Collector> collectors) {
    untimed.add(new Untimed(link, task, collectors, new ArrayList<>()));
  }

  Stream<Task> tasks() {
    return untimed.stream().flatMap(own -> Stream.of(own.task(), own.cautious()).distinct());
  }

  Stream<Link> links() {
    return untimed.stream().map(Untimed::link);
  }

  List<Sample> samples(Task.Launcher launcher, Link link, int number) throws IOException {
    List<List<Sample>> taken = untimedOf(link).taken();
    while (taken.size() < number) {
      taken.add(launchAlone(launcher, untimedOf(link)));
    }
    return taken.get(number - 1);
  }

  /** The code that the side runs, by the launch that tells most of it. */
  Optional<Executed> executed() {
    return untimed.stream()
        .flatMap(UntimedLaunches::executedIn)
        .min(Comparator.comparing(Executed::hasUntracedPython));
  }

  private static Stream<Executed> executedIn(Untimed own) {
    return own.taken().stream().flatMap(List::stream).flatMap(sample -> sample.executed().stream());
  }

  void tracePython(Task.Launcher launcher) throws IOException {
    Set<String> formats =
        untimed.stream()
            .filter(own -> executedIn(own).anyMatch(Executed::hasUntracedPython))
            .map(own -> own.link().format())
            .collect(Collectors.toSet());
    for (Link link : links().filter(one -> one.is(Wrapper.Use.TO_EXPLAIN)).toList()) {
      try {
        if (formats.contains(link.format())) {
          samples(launcher, link, 1);
        }
      } catch (CaseFailure failed) {
        // No verdict depends on it, and the review says that the lines are not known.
      }
    }
  }

  Reordered reordered(Task.Launcher launcher, Link link, Set<String> sources) throws IOException {
    Untimed own = untimedOf(link);
    List<Collector> readers =
        own.collectors().stream().filter(one -> sources.contains(one.source())).toList();
    List<Sample> answers = new ArrayList<>();
    Optional<String> failure = Optional.empty();
    try {
      Launch launch = attempts.launch(launcher, own.task(), true, "the launch");
      LaunchRules.failingAs(
          LaunchFailure.Ending.WRONG, () -> answers.addAll(profiles.read(readers, launch)));
    } catch (LaunchFailure e) {
      failure = Optional.of(Words.clause(e.getMessage()));
    }
    attempts.log("the launch with " + link.wrapper().title());
    Reordered.Told told = new Reordered.Told();
    for (Collector collector : own.collectors()) {
      if (collector.format().equals(link.format())) {
        Profiles.readAsFarAsItGoes(collector, attempts.last().orElseThrow(), told);
      }
    }
    attempts.forgetLast();
    return told.with(answers, failure);
  }

  /**
   * A repetition that has failed is made again with each quick instrument, to find a cause. A slow
   * one tells what it has found before.
   */
  LaunchFailure checkedAgain(Task.Launcher launcher, LaunchFailure failure) throws IOException {
    if (failure.ending() == LaunchFailure.Ending.SKIPPED
        || attempts.last().filter(failed -> !failed.outcome().timedOut()).isEmpty()) {
      return failure;
    }
    LaunchFailure told = failure;
    for (Untimed own : untimed) {
      if (own.link().instrument().looksIntoFailures() && own.link().is(Wrapper.Use.OWN_LAUNCH)) {
        attempts.logLast();
        attempts.forgetLast();
        told = withDefects(told, own, launcher.launch(own.task()));
      } else {
        List<String> earlier =
            own.taken().stream()
                .flatMap(List::stream)
                .flatMap(sample -> sample.defects().sentences().stream())
                .toList();
        told = Profiles.withDefects(told, own.link(), earlier);
      }
    }
    return told;
  }

  private LaunchFailure withDefects(LaunchFailure failure, Untimed own, Launch launch)
      throws IOException {
    return own.link().instrument().looksIntoFailures()
        ? profiles.withDefects(failure, own.link(), own.collectors(), launch, places)
        : failure;
  }

  private Untimed untimedOf(Link link) {
    return untimed.stream().filter(one -> one.link().equals(link)).findFirst().orElseThrow();
  }

  private List<Sample> launchAlone(Task.Launcher launcher, Untimed own) throws IOException {
    String what = "the launch with " + own.link().wrapper().title();
    Launch launch;
    try {
      launch = attempts.launch(launcher, own.task(), own.link().is(Wrapper.Use.OWN_LAUNCH), what);
    } catch (LaunchFailure e) {
      if (!own.cautious().equals(own.task())
          && own.link().instrument().mayHaveDisturbed(attempts.last().orElseThrow())) {
        attempts.log(what + ", which is tried again");
        Untimed next = new Untimed(own.link(), own.cautious(), own.collectors(), own.taken());
        untimed.replaceAll(one -> one.link().equals(own.link()) ? next : one);
        return launchAlone(launcher, next);
      }
      if (wanted.test().isPresent()) {
        // The test has passed without this instrument.
        Launch failed = attempts.last().orElseThrow();
        attempts.log(what);
        attempts.forgetLast();
        // A defect may be why it failed. Nothing else of such a launch counts.
        FoundDefects found =
            profiles.read(own.collectors(), failed).stream()
                .map(Sample::defects)
                .findFirst()
                .orElse(FoundDefects.NONE);
        return List.of(
            Profiles.unmeasured(own.link().format(), new CaseFailure("under it, " + e.getMessage()))
                .with(List.of(), places.resolve(found)));
      }
      Optional<String> advice = own.link().adviceOnTimeout();
      throw advice.isPresent()
          ? e.saying(e.getMessage().replace(FailureCause.MORE_TIME, " " + advice.get()))
          : withDefects(e, own, attempts.last().orElseThrow());
    }
    List<Sample> samples = new ArrayList<>();
    for (Sample sample : profiles.read(own.collectors(), launch)) {
      samples.add(
          sample.with(
              own.taken().isEmpty() ? places.resolve(sample.located()) : List.of(),
              places.resolve(sample.defects())));
    }
    return samples;
  }
}
