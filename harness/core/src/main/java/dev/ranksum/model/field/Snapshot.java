package dev.ranksum.model.field;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The files that one collector took from one launch.
 *
 * @param reading the collector's keys that say how to read them, so that a reference is read as it
 *     was approved
 */
public record Snapshot(List<StoredFile> files, Map<String, String> reading) {
  public Snapshot {
    files = List.copyOf(files);
    reading = Collections.unmodifiableMap(new TreeMap<>(reading));
  }
}
