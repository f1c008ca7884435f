package dev.ranksum.field;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.field.array.Member;
import dev.ranksum.field.array.Positions;
import dev.ranksum.field.compare.CellByCell;
import dev.ranksum.field.compare.Part;
import dev.ranksum.field.compare.PartNames;
import dev.ranksum.field.mesh.Matching;
import dev.ranksum.field.set.FieldSet;
import dev.ranksum.field.set.ReadOptions;
import dev.ranksum.field.set.Selection;
import dev.ranksum.field.store.Archive;
import dev.ranksum.field.store.ReferenceStore;
import dev.ranksum.model.field.Difference;
import dev.ranksum.model.field.Field;
import dev.ranksum.model.field.FieldComparer;
import dev.ranksum.model.field.FieldSummary;
import dev.ranksum.model.field.FieldTolerance;
import dev.ranksum.model.field.Snapshot;
import dev.ranksum.model.field.StoredFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;

/**
 * Compares fields whose files are in a run's archive, or among the references. Each comparison is
 * made once.
 */
public final class StoredFields implements FieldComparer, Closeable {
  private static final int MOST_OPEN = 2;

  private final Archive archive;
  private final Optional<ReferenceStore> references;
  private final Map<List<Object>, Difference> known = new HashMap<>();
  private final Map<Snapshot, Opened> open = new LinkedHashMap<>();
  private final Map<List<Positions>, Matching.Result> matchings = new HashMap<>();

  private final Map<Snapshot, Map<String, FieldSummary>> attributes = new HashMap<>();

  /** With the parts that each variable lies in. */
  private record Opened(FieldSet set, Map<String, List<String>> parts) {}

  public StoredFields(Archive archive, Optional<ReferenceStore> references) {
    this.archive = archive;
    this.references = references;
  }

  @Override
  public synchronized Difference compare(Field before, Field now, FieldTolerance tolerance) {
    return known.computeIfAbsent(
        List.of(before, now, tolerance),
        unused -> Uncheck.apply(this::compareNow, before, now, tolerance));
  }

  @Override
  public synchronized Optional<Field> attributeBeside(Field approved, Field like) {
    Snapshot files = approved.snapshot();
    return Optional.ofNullable(
            attributes
                .computeIfAbsent(files, unused -> Uncheck.apply(this::attributesOf, files))
                .get(like.nameInFile()))
        .map(summary -> new Field(like.variable(), summary, files, true));
  }

  /** A reference that is not at hand is told of by its variables. */
  private Map<String, FieldSummary> attributesOf(Snapshot reference) throws IOException {
    for (StoredFile file : reference.files()) {
      if (references.orElseThrow().fault(file, true).isPresent()) {
        return Map.of();
      }
    }
    return Selection.usualAttributes(open(reference).set);
  }

  private Difference compareNow(Field before, Field now, FieldTolerance tolerance)
      throws IOException {
    boolean same = before.hasValuesOf(now);
    // A reference that is lost must be missed now, and not only on the day that it is needed.
    for (StoredFile file : before.approved() ? before.snapshot().files() : List.<StoredFile>of()) {
      Optional<String> fault = references.orElseThrow().fault(file, !same);
      if (fault.isPresent()) {
        return new Difference.Unavailable(fault.get(), references.orElseThrow().isPointer(file));
      }
    }
    if (same) {
      return new Difference.None();
    }
    Opened old = open(before.snapshot());
    Opened fresh = open(now.snapshot());
    List<String> oldParts = old.parts.getOrDefault(before.nameInFile(), List.of());
    List<String> parts = fresh.parts.getOrDefault(now.nameInFile(), List.of());
    if (oldParts.isEmpty()) {
      return new Difference.Unavailable(
          "its reference has no such variable. Restore the baseline from git, or take today's file with approve --prune");
    }
    if (!PartNames.distinguishing(oldParts).equals(PartNames.distinguishing(parts))) {
      return new Difference.OtherFiles(without(oldParts, parts), without(parts, oldParts));
    }
    return new CellByCell(
            parts,
            i ->
                Part.of(
                    parts.size() == 1 ? "" : parts.get(i),
                    requireNonNull(old.set.variablesOf(oldParts.get(i)).get(before.nameInFile())),
                    requireNonNull(fresh.set.variablesOf(parts.get(i)).get(now.nameInFile())),
                    this::match),
            before.summary(),
            tolerance)
        .compare();
  }

  /** Two sets that are compared may lie in two folders. */
  private static List<String> without(List<String> names, List<String> others) {
    UnaryOperator<String> key =
        Stream.of(names, others)
                .allMatch(side -> side.stream().map(FilenameUtils::getPath).distinct().count() == 1)
            ? FilenameUtils::getName
            : name -> name;
    Set<String> common = others.stream().map(key).collect(toSet());
    return names.stream().filter(name -> !common.contains(key.apply(name))).toList();
  }

  /** The variables of a file share its points and its cells. */
  private Matching.Result match(Positions before, Positions now) {
    if (matchings.size() >= MOST_OPEN && !matchings.containsKey(List.of(before, now))) {
      matchings.clear();
    }
    return matchings.computeIfAbsent(List.of(before, now), unused -> Matching.of(before, now));
  }

  private Opened open(Snapshot snapshot) throws IOException {
    Opened opened = open.remove(snapshot);
    if (opened == null) {
      if (open.size() == MOST_OPEN) {
        requireNonNull(open.remove(open.keySet().iterator().next())).set.close();
      }
      opened = list(snapshot);
    }
    open.put(snapshot, opened);
    return opened;
  }

  private Opened list(Snapshot snapshot) throws IOException {
    Map<String, Path> paths = new HashMap<>();
    snapshot
        .files()
        .forEach(
            file ->
                paths.put(
                    file.name(),
                    archive.find(file).orElseGet(() -> references.orElseThrow().pathOf(file))));
    FieldSet set =
        new FieldSet(
            paths.entrySet().stream()
                .map(
                    file ->
                        new Member(
                            file.getKey(),
                            file.getValue(),
                            name -> Optional.ofNullable(paths.get(name))))
                .toList(),
            ReadOptions.of(snapshot));
    Map<String, List<String>> parts = new HashMap<>();
    for (String part : set.parts()) {
      set.variablesOf(part)
          .keySet()
          .forEach(name -> parts.computeIfAbsent(name, unused -> new ArrayList<>()).add(part));
    }
    return new Opened(set, parts);
  }

  @Override
  public synchronized void close() throws IOException {
    IOUtils.close(open.values().stream().map(Opened::set).toArray(Closeable[]::new));
    open.clear();
  }
}
