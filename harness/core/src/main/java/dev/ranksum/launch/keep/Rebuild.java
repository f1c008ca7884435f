package dev.ranksum.launch.keep;

import static java.util.stream.Collectors.toCollection;

import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import dev.ranksum.launch.stage.BuildNotes;
import dev.ranksum.text.Digest;
import dev.ranksum.text.Words;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One attempt to bring a kept folder up to date: on what it holds if that is safe, else afresh. */
final class Rebuild {
  private final Path home;
  private final Products products;
  private final SourceTree tree;
  private final Optional<Mirror> mirror;
  private final Step step;
  private final Workplace host;
  private final BuildNotes notes;

  /**
   * Does nothing yet.
   *
   * @param step the build, with no folder's path in it
   */
  Rebuild(KeptFolder folder, Step step, Workplace host, BuildNotes notes) throws IOException {
    home = folder.home();
    products = new Products(folder.path());
    mirror = folder.mirror();
    tree = mirror.isPresent() ? mirror.get().tree() : SourceTree.around(folder.sourceRoot());
    this.step = step;
    this.host = host;
    this.notes = notes;
  }

  /**
   * Runs the build once, or twice if its work on the kept files cannot be believed.
   *
   * @param neighbour a folder that the same build has used under other conditions
   */
  Outcome run(Optional<Path> neighbour) throws IOException {
    Optional<Ledger> last = Ledger.in(home);
    SourceTree.Reading sources = readSources(last.map(Ledger::sources).orElse(Snapshot.EMPTY));
    Optional<Map<String, String>> conditions = conditions(sources.mentions());
    Ledger.removeFrom(home);
    Attempt attempt = new Attempt(sources, conditions, last);
    if (conditions.isEmpty()) {
      return attempt.afresh("the look at its tools failed");
    }
    if (last.isEmpty()) {
      return attempt.afresh(
          Files.exists(products.folder())
              ? "the last build failed or was interrupted"
              : neighbour
                  .flatMap(Ledger::in)
                  .flatMap(other -> firstChange(other.conditions(), conditions.get()))
                  .orElse("no folder is kept for it yet"));
    }
    Optional<String> obstacle = obstacle(last.get(), conditions.get());
    if (obstacle.isPresent()) {
      return attempt.afresh(obstacle.get());
    }
    Edits edits = new Edits(last.get(), sources, tree.top(), products.folder());
    obstacle = edits.obstacle();
    return obstacle.isPresent() ? attempt.afresh(obstacle.get()) : attempt.onTop(last.get(), edits);
  }

  private SourceTree.Reading readSources(Snapshot earlier) throws IOException {
    if (mirror.isPresent()) {
      mirror.get().update();
    }
    return tree.read(step.text(), earlier);
  }

  private Optional<Map<String, String>> conditions(Mentions mentions) throws IOException {
    Map<String, String> conditions = new LinkedHashMap<>();
    conditions.put("the command", Digest.of(step.script()));
    conditions.put("the setup", Digest.of(step.setup()));
    conditions.put("the image", Digest.of(host.image()));
    Optional<Map<String, String>> tools = Toolchain.of(host, step, mentions);
    tools.ifPresent(conditions::putAll);
    conditions.put("the project's path", Digest.of(home + "\n" + tree.project().root()));
    return tools.map(found -> conditions);
  }

  private Optional<String> obstacle(Ledger last, Map<String, String> conditions)
      throws IOException {
    Optional<String> known =
        Optional.of(last.doubt())
            .filter(doubt -> !doubt.isEmpty())
            .or(() -> firstChange(last.conditions(), conditions))
            .or(() -> firstChange(last.outside(), Outside.stamps(last.outside().keySet())));
    return known.isPresent()
        ? known
        : products
            .restore(last.products())
            .map(file -> file + " in the kept folder is not as the last build left it");
  }

  private static Optional<String> firstChange(Map<String, String> old, Map<String, String> now) {
    return Stream.concat(now.keySet().stream(), old.keySet().stream())
        .filter(name -> !Objects.equals(old.get(name), now.get(name)))
        .findFirst()
        .map(name -> name + " has changed");
  }

  /** The build, once all that goes into it is known. */
  private final class Attempt {
    private final SourceTree.Reading before;
    private final Optional<Map<String, String>> conditions;
    private final Set<String> strays = new HashSet<>();

    Attempt(
        SourceTree.Reading before,
        Optional<Map<String, String>> conditions,
        Optional<Ledger> last) {
      this.before = before;
      this.conditions = conditions;
      last.ifPresent(ledger -> strays.addAll(ledger.strays()));
    }

    Outcome onTop(Ledger last, Edits edits) throws IOException {
      notes.add(
          "goes on in its kept folder, with "
              + (edits.files().isEmpty()
                  ? "no source changed"
                  : "changes in " + Words.some(edits.files(), 5)));
      Outcome outcome = host.build(tree.project().root(), products.folder());
      if (outcome.timedOut()) {
        return outcome;
      }
      if (!outcome.succeeded()) {
        // Red must be believed too, and the fault may lie in what was kept.
        return afresh("it failed in the kept folder");
      }
      Snapshot made = products.read(last.products());
      Optional<String> missed = edits.missedIn(made);
      if (missed.isPresent()) {
        return afresh(missed.get());
      }
      if (edits.files().isEmpty() && edits.wasCompiledAgain(made)) {
        notes.add(
            "has compiled again although no source changed. See \"Keeping a build\" in docs/scenarios.md");
      }
      record(made, outcome, Optional.of(last));
      return outcome;
    }

    Outcome afresh(String reason) throws IOException {
      notes.add("starts afresh: " + reason);
      products.clear();
      Outcome outcome = host.build(tree.project().root(), products.folder());
      if (outcome.succeeded()) {
        record(products.read(Snapshot.EMPTY), outcome, Optional.empty());
      }
      return outcome;
    }

    /** {@code base} is that of the build that this one went on from. */
    private void record(Snapshot made, Outcome outcome, Optional<Ledger> base) throws IOException {
      SourceTree.Reading reading = tree.read(step.text(), before.files());
      Snapshot after = reading.files();
      String doubt = "";
      // An edit that was taken back meanwhile shows only in the stamp.
      for (String file :
          after.differences(before.files(), entry -> List.of(entry.content(), entry.stamp()))) {
        FileKind kind = FileKind.of(file);
        if (!kind.isCode() && kind != FileKind.RULES && !before.files().has(file)) {
          strays.add(file);
        } else if (!strays.contains(file)
            && (!kind.isForPeople() || before.mentions().names(file))) {
          doubt = file + " changed while the last build ran";
        }
      }
      if (mirror.isPresent()) {
        mirror.get().returnProducts();
      }
      if (conditions.isPresent()) {
        Generated generated =
            Generated.among(
                made,
                base.map(Ledger::products).orElse(Snapshot.EMPTY),
                products.folder(),
                tree,
                reading);
        Set<String> used = includedAndLeftOut(reading);
        generated.origins().forEach(origin -> used.add(origin.toString()));
        // A build that goes on prints only the commands that it has to run.
        base.ifPresent(last -> used.addAll(last.outside().keySet()));
        base.ifPresent(last -> generated.files().addAll(last.generated()));
        generated.files().retainAll(made.files().keySet());
        if (host.sharesFiles()) {
          used.addAll(outside(Outside.namedBy(products.folder(), made, outcome.stdout()), after));
        }
        new Ledger(
                conditions.get(),
                after,
                strays,
                made,
                generated.files(),
                Outside.stamps(used),
                doubt)
            .writeTo(home);
      }
    }

    private Set<String> includedAndLeftOut(SourceTree.Reading sources) throws IOException {
      Includes includes = new Includes();
      if (!sources.leftOut().isEmpty()) {
        includes.read(tree.top(), sources.files().files().keySet(), sources.leftOut());
      }
      return sources.leftOut().stream()
          .filter(includes::isIncluded)
          .map(file -> tree.top().resolve(file).toString())
          .collect(toCollection(HashSet::new));
    }

    /** Leaves out what is followed by its content, and the folders that hold any of that. */
    private Set<String> outside(Set<String> paths, Snapshot sources) throws IOException {
      Path realHome = home.toRealPath();
      Path realTop = tree.top().toRealPath();
      Set<String> outside = new HashSet<>();
      for (String path : paths) {
        Path real = new File(path).getCanonicalFile().toPath();
        boolean followed =
            Files.isDirectory(real)
                ? real.startsWith(realTop) || realTop.startsWith(real)
                : sources.has(realTop.relativize(real).toString());
        if (!followed && !real.startsWith(realHome)) {
          outside.add(path);
        }
      }
      return outside;
    }
  }
}
