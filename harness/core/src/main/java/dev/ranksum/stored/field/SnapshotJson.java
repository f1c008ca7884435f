package dev.ranksum.stored.field;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.ranksum.model.field.Snapshot;
import dev.ranksum.model.field.StoredFile;
import dev.ranksum.stored.Json;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A set of files. */
public record SnapshotJson(
    List<OneFile> files,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable Map<String, String> reading) {
  /** The hash names a file, so it must be nothing else. */
  public record OneFile(
      String name, @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String sha256, long bytes) {
    public OneFile {
      Json.required(name, "name");
      if (sha256 != null && !StoredFile.HASH.matcher(sha256).matches()) {
        throw new IllegalArgumentException("\"sha256\" must be 64 hexadecimal digits");
      }
    }
  }

  public SnapshotJson {
    files = List.copyOf(Json.required(files, "files"));
  }

  public static SnapshotJson of(Snapshot of) {
    return new SnapshotJson(
        of.files().stream()
            .map(
                file ->
                    new OneFile(
                        file.name(), file.hash().isEmpty() ? null : file.hash(), file.bytes()))
            .toList(),
        of.reading());
  }

  public Snapshot toModel() {
    return new Snapshot(
        files.stream()
            .map(file -> new StoredFile(file.name, requireNonNullElse(file.sha256, ""), file.bytes))
            .toList(),
        requireNonNullElse(reading, Map.of()));
  }
}
