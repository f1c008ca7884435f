package dev.ranksum.vcs;

import dev.ranksum.files.TreeState;
import dev.ranksum.files.Trees;
import dev.ranksum.model.Project;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.LateText;
import dev.ranksum.model.spec.Program;
import dev.ranksum.scenario.locate.ScenarioFiles;
import dev.ranksum.text.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * Hashes of all that a case is built from, by which a checkout is known to be the code that a
 * baseline was approved with.
 */
public final class Fingerprints {
  private static final int LENGTH = 16;

  private static final Set<String> SET_UP_FILES = Set.of("ranksum.yaml", "pom.xml", ".gitignore");

  private final Map<Path, String> known = new HashMap<>();
  private final Map<Path, String> trees = new HashMap<>();

  public synchronized String of(Case wanted) throws IOException {
    Case.Preparation preparation = wanted.preparation();
    LateText.Places places =
        new LateText.Places(
            "source",
            preparation.uses().stream()
                .collect(Collectors.toMap(Case.SharedBuild::name, Case.SharedBuild::name)));
    StringJoiner parts = new StringJoiner("\0").add(String.join(" ", wanted.site().env().keySet()));
    wanted.texts().forEach(text -> parts.add(text.render(places)));
    if (wanted.program() instanceof Program.Mpi mpi) {
      parts.add(mpi.placement() + " " + mpi.launcher() + " " + mpi.launcherArgs());
    }
    for (Case.Input input :
        preparation.inputs().stream().sorted(Comparator.comparing(Case.Input::target)).toList()) {
      parts.add(input.target()).add(of(input.source()));
    }
    if (wanted.needsSource()) {
      parts.add(ofTree(new Project(preparation.sourceRoot())));
    }
    return Digest.of(parts.toString()).substring(0, LENGTH);
  }

  /** Hashes the files that git tracks, or every file where the folder is no git work tree. */
  private String ofTree(Project project) throws IOException {
    String hash = trees.get(project.root());
    if (hash == null) {
      Optional<List<String>> tracked = new Git(project.root()).trackedFiles();
      List<Path> files = new ArrayList<>();
      for (Path top :
          tracked.isPresent()
              ? tracked.get().stream().map(project.root()::resolve).filter(Files::exists).toList()
              : List.of(project.root())) {
        files.addAll(
            Trees.files(
                top,
                path ->
                    project.isBookkeeping(path)
                        || isSetUp(project, path)
                        || path.startsWith(project.baselines())
                        || path.startsWith(project.reports())));
      }
      hash = TreeState.content(project.root(), files);
      trees.put(project.root(), hash);
    }
    return hash;
  }

  /**
   * The files that {@code init} writes are no code. Git does not track them yet at the first
   * approval, so committing them would change the hash.
   */
  public static boolean isSetUp(Project project, Path path) {
    return SET_UP_FILES.contains(project.show(path))
        || (path.startsWith(project.scenarios()) && ScenarioFiles.isScenario(path));
  }

  private String of(Path input) throws IOException {
    String hash = known.get(input);
    if (hash == null) {
      hash = TreeState.content(input, Trees.files(input, path -> path.endsWith(".git")));
      known.put(input, hash);
    }
    return hash;
  }
}
