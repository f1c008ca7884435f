package dev.ranksum.history;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import dev.ranksum.files.AtomicFile;
import dev.ranksum.files.Owned;
import dev.ranksum.files.Trees;
import dev.ranksum.model.InputException;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.stored.Json;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * One file for each run, renamed into place and never changed, so that runs at the same time need
 * no lock.
 */
public final class HistoryFolder {
  private static final int RUNS_READ = 100;
  private static final int RUNS_KEPT = 1000;
  private static final int MOST_WARNINGS = 5;
  private static final Pattern RECORD = Pattern.compile(RunResult.ID.pattern() + "\\.json");

  private HistoryFolder() {}

  /**
   * Adds a run, and reads the runs up to it. The history never changes a verdict, so whatever is
   * wrong with it is a warning.
   */
  public static History extend(Path folder, RunResult run, Consumer<String> warn) {
    RunRecord own = RunRecord.of(run);
    String ownName = run.id() + ".json";
    History history = new History(run);
    List<String> faults = new ArrayList<>();
    try {
      List<Path> files =
          Trees.children(folder).stream()
              .filter(file -> RECORD.matcher(name(file)).matches())
              .toList();
      List<Path> earlier =
          files.stream().filter(file -> name(file).compareTo(ownName) < 0).toList();
      for (Path file :
          earlier.subList(Math.max(0, earlier.size() + 1 - RUNS_READ), earlier.size())) {
        read(file, faults).ifPresent(history::add);
      }
      Path ownFile = folder.toAbsolutePath().resolve(ownName);
      if (Files.exists(ownFile) && !isRecord(ownFile)) {
        warn.accept("this run is not in the history: " + ownFile + " is in its place.");
      } else if (!own.cases().isEmpty() && RECORD.matcher(ownName).matches()) {
        AtomicFile.write(ownFile, Json.MAPPER.writeValueAsString(own) + "\n");
      }
      Owned owned = new Owned(folder);
      // The record of joined shards takes the place of those that they left themselves.
      for (String shard : run.sharding().map(shards -> shards.runs().values()).orElse(List.of())) {
        if (!shard.equals(run.id())) {
          owned.delete(folder.resolve(shard + ".json"), HistoryFolder::isRecord);
        }
      }
      for (Path old : files.subList(0, Math.max(0, files.size() + 1 - RUNS_KEPT))) {
        owned.delete(old, HistoryFolder::isRecord);
      }
    } catch (IOException e) {
      warn.accept("this run is not in the history: cannot use " + Words.cause(e));
    }
    faults.stream()
        .limit(MOST_WARNINGS)
        .forEach(fault -> warn.accept("a record of the history is skipped: " + fault));
    if (faults.size() > MOST_WARNINGS) {
      warn.accept(
          Words.count(faults.size() - MOST_WARNINGS, "more record") + " of the history skipped.");
    }
    history.add(own);
    return history;
  }

  /** Results that a user keeps here under their run's id have more fields than a record. */
  private static boolean isRecord(Path file) {
    try {
      RunRecord record =
          Json.MAPPER
              .readerFor(RunRecord.class)
              .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
              .readValue(file.toFile());
      return record != null && name(file).equals(record.id() + ".json");
    } catch (IOException other) {
      return false;
    }
  }

  private static Optional<RunRecord> read(Path file, List<String> faults) {
    try (JsonParser parser = Json.MAPPER.createParser(Files.newInputStream(file))) {
      Json.requireVersion(file.toString(), parser, RunRecord.SCHEMA_VERSION);
      return Optional.of(Json.MAPPER.readValue(file.toFile(), RunRecord.class));
    } catch (JsonProcessingException e) {
      faults.add(Json.describe(file.toString(), e) + ". It is damaged: delete it.");
    } catch (InputException e) {
      faults.add(e.getMessage());
    } catch (IOException e) {
      faults.add(Words.cause(e));
    }
    return Optional.empty();
  }

  private static String name(Path file) {
    return String.valueOf(file.getFileName());
  }
}
