package dev.ranksum.run.plan;

import static java.util.stream.Collectors.joining;

import dev.ranksum.baseline.Claim;
import dev.ranksum.files.Trees;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.model.spec.SuiteTest;
import dev.ranksum.scenario.Overrides;
import dev.ranksum.scenario.ScenarioLoader;
import dev.ranksum.scenario.locate.ScenarioFiles;
import dev.ranksum.scenario.yaml.Mapping;
import dev.ranksum.text.FileName;
import dev.ranksum.text.Words;
import dev.ranksum.vcs.WorkTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a baseline's file name is that of a case. A testbed can have a matrix of its own,
 * and a scenario can lie anywhere in the project, so an unknown name is looked for there. Only the
 * scenarios that could give the name are expanded, and only until one does.
 */
public final class LiveCases {
  private static final int LONGEST_CAUSE = 200;
  private static final String NAME = "name";
  private static final Pattern SUFFIX = Pattern.compile("(\\.[^.]*){2}$");
  private static final Pattern AFTER_SCENARIO = Pattern.compile("[.~].*");

  private final Project project;
  private final Map<String, Claim> known;
  private final Predicate<Case> isListed;
  private final Map<String, String> unopenedByStem = new HashMap<>();
  private final boolean runsFromOutside;
  private final Map<Path, Index> indexes = new HashMap<>();
  private final Map<Source, Reading> readings = new HashMap<>();
  private @Nullable List<Optional<String>> testbeds;

  /**
   * The scenario files in a folder.
   *
   * @param nameless why the name of one cannot be read, so that any baseline could be its own
   */
  private record Index(Map<String, List<Path>> byFamily, Optional<String> nameless) {}

  private record Source(Path file, Optional<String> testbed) {}

  private record Reading(Map<String, Claim> claims, Optional<String> fault) {}

  /** With {@code isListed} for a suite all of whose tests are among the {@code known}. */
  public LiveCases(Project project, List<Case> known, Predicate<Case> isListed) {
    this.project = project;
    this.isListed = isListed;
    this.known = claimsOf(known);
    for (Case wanted : known) {
      Optional<String> prefix = wanted.test().flatMap(SuiteTest::standsFor);
      if (prefix.isPresent()) {
        CaseId within = new CaseId(wanted.id().scenario(), wanted.id().axes(), prefix);
        unopenedByStem.put(
            FileName.of(within.toString()).replaceFirst("~.*", ""),
            wanted.test().orElseThrow().name());
      }
    }
    runsFromOutside = known.stream().anyMatch(wanted -> Path.of(wanted.file()).isAbsolute());
  }

  public Claim claimOf(String fileName) {
    Claim claim = known.get(fileName);
    if (claim != null) {
      return claim;
    }
    for (Map.Entry<String, String> module : unopenedByStem.entrySet()) {
      if (fileName.startsWith(module.getKey())) {
        return new Claim.Doubtful("the tests of " + module.getValue() + " cannot be listed here");
      }
    }
    try {
      return search(project.scenarios(), fileName)
          .or(() -> search(project.root(), fileName))
          .orElse(
              runsFromOutside
                  ? new Claim.Doubtful("scenarios are run from outside the project")
                  : new Claim.Gone());
    } catch (InputException e) {
      return new Claim.Doubtful(unreadable("the project", e.getMessage()));
    }
  }

  private Optional<Claim> search(Path folder, String fileName) {
    Index index = indexes.computeIfAbsent(folder, this::index);
    Optional<String> doubt = Optional.empty();
    for (Path file : index.byFamily().getOrDefault(familyOf(fileName), List.of())) {
      for (Optional<String> testbed : testbeds()) {
        Reading reading = readings.computeIfAbsent(new Source(file, testbed), this::read);
        Claim claim = reading.claims().get(fileName);
        if (claim != null) {
          return Optional.of(
              file.startsWith(project.scenarios())
                  ? claim
                  : new Claim.Doubtful(
                      project.show(file) + " lies outside scenarios/, and only runs by its path"));
        }
        doubt = doubt.or(reading::fault);
      }
    }
    return doubt.or(index::nameless).map(Claim.Doubtful::new);
  }

  private List<Optional<String>> testbeds() {
    if (testbeds == null) {
      testbeds =
          Stream.concat(
                  Stream.of(Optional.<String>empty()),
                  ScenarioLoader.testbeds(project).stream().map(Optional::of))
              .toList();
    }
    return testbeds;
  }

  private Index index(Path folder) {
    Map<String, List<Path>> byFamily = new HashMap<>();
    Optional<String> nameless = Optional.empty();
    for (Path file : filesIn(folder).stream().filter(ScenarioFiles::isScenario).toList()) {
      try {
        for (String name : namesOf(file)) {
          byFamily
              .computeIfAbsent(familyOf(FileName.of(name)), unused -> new ArrayList<>())
              .add(file);
        }
      } catch (InputException e) {
        nameless = Optional.of(unreadable("a scenario", e.getMessage()));
      }
    }
    return new Index(byFamily, nameless);
  }

  /**
   * The name and the former names of a scenario, which may be broken in other ways.
   *
   * @throws InputException if the name is in doubt
   */
  private List<String> namesOf(Path file) {
    Mapping scenario = Mapping.read(file, project.show(file));
    for (String key : scenario.keys()) {
      if (!key.equals(NAME)
          && LevenshteinDistance.getDefaultInstance().apply(lettersOf(key), lettersOf(NAME)) <= 1) {
        throw scenario.unknownKey(key, Words.quoted(key) + " may be a misspelt \"name\".");
      }
    }
    String name =
        scenario
            .text(NAME)
            .orElse(SUFFIX.matcher(String.valueOf(file.getFileName())).replaceFirst(""));
    return Stream.concat(Stream.of(name), scenario.texts("was").stream()).toList();
  }

  /** In the order of the alphabet, so that swapped letters make no difference. */
  private static String lettersOf(String word) {
    return word.toLowerCase(Locale.ROOT)
        .chars()
        .sorted()
        .mapToObj(Character::toString)
        .collect(joining());
  }

  /** Those of {@code scenarios/} as a run finds them; elsewhere, without other projects' files. */
  private List<Path> filesIn(Path folder) {
    try {
      return folder.equals(project.scenarios())
          ? Files.isDirectory(folder) ? Trees.files(folder, project::isBookkeeping) : List.of()
          : WorkTree.walk(
              folder,
              path ->
                  project.isBookkeeping(path)
                      || path.equals(project.scenarios())
                      || isProject(new Project(path)),
              Integer.MAX_VALUE);
    } catch (IOException e) {
      throw new InputException(Words.cause(e), e);
    }
  }

  private static boolean isProject(Project other) {
    return Files.exists(other.settingsFile()) || Files.isDirectory(other.baselines());
  }

  /** The runtime changes no id. The scenario's own may need an option, such as {@code --image}. */
  private Reading read(Source source) {
    ScenarioLoader.Loaded own = load(source, null);
    ScenarioLoader.Loaded loaded = own.mistakes().isEmpty() ? own : load(source, Defaults.RUNTIME);
    return new Reading(
        claimsOf(loaded.cases()),
        loaded.mistakes().isEmpty()
            ? loaded.cases().stream()
                .filter(suite -> suite.awaitsListing() && !isListed.test(suite))
                .findFirst()
                .map(suite -> "the tests of " + suite.id() + " have not been listed")
            : Optional.of(
                unreadable(
                    "its scenario"
                        + source.testbed().map(name -> " for the testbed " + name).orElse(""),
                    own.mistakes().get(0).problem().message())));
  }

  private ScenarioLoader.Loaded load(Source source, @Nullable String runtime) {
    return ScenarioLoader.load(
        project,
        List.of(source.file()),
        new Overrides(runtime, source.testbed().orElse(null), null, Map.of(), null),
        Plan.vocabulary());
  }

  private static String unreadable(String what, String cause) {
    return what
        + " cannot be read here ("
        + Words.shortened(Words.clause(cause.strip()), LONGEST_CAUSE)
        + ")";
  }

  /** What the file names of all cases of one scenario start with. */
  private static String familyOf(String fileName) {
    return AFTER_SCENARIO.matcher(fileName).replaceFirst("");
  }

  private static Map<String, Claim> claimsOf(List<Case> cases) {
    Map<String, Claim> claims = new HashMap<>();
    for (Case wanted : cases) {
      List<String> names = wanted.ids().stream().map(id -> FileName.of(id.toString())).toList();
      claims.put(names.get(0), new Claim.Live());
      for (int i = 1; i < names.size(); i++) {
        claims.putIfAbsent(names.get(i), new Claim.Renamed(names.subList(0, i)));
      }
    }
    return claims;
  }
}
