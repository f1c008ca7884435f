package dev.ranksum.field.set;

import dev.ranksum.field.array.FieldFile;
import dev.ranksum.field.array.FieldReader;
import dev.ranksum.field.array.LfsPointer;
import dev.ranksum.field.array.Member;
import dev.ranksum.field.array.Variable;
import dev.ranksum.field.read.hdf5.Hdf5Reader;
import dev.ranksum.field.read.netcdf.NetcdfReader;
import dev.ranksum.field.read.plain.NpyReader;
import dev.ranksum.field.read.table.TableReader;
import dev.ranksum.field.read.vtk.VtkReader;
import dev.ranksum.input.Source;
import dev.ranksum.model.field.Snapshot;
import dev.ranksum.model.spec.Settings;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How the files of a collector are read.
 *
 * @param keys as they were written, which is how a reference keeps them
 */
public record ReadOptions(Map<String, String> keys, List<FieldReader> readers) {
  public static final String NAMELESS = "values";
  public static final List<String> KEYS =
      List.of("name", "prefix", "join", "type", "shape", "byte_order", "order", "offset");

  private static final List<FieldReader> SIGNED =
      List.of(new NetcdfReader(), new Hdf5Reader(), new NpyReader(), new VtkReader());
  private static final List<FieldReader> BY_CONTENT =
      Stream.concat(SIGNED.stream(), Stream.of(new TableReader())).toList();

  /**
   * Reads a collector's keys.
   *
   * @throws InputException if they make no sense
   */
  public static ReadOptions of(Settings settings) {
    Map<String, String> keys = new HashMap<>();
    for (String key : KEYS) {
      if (settings.keys().contains(key)) {
        keys.put(
            key,
            key.equals("shape")
                ? String.join(", ", settings.texts(key))
                : settings.required(key, ""));
      }
    }
    return new ReadOptions(keys, RawLayout.of(settings).map(List::of).orElse(BY_CONTENT));
  }

  public static ReadOptions of(Snapshot snapshot) {
    return of(new StoredKeys(snapshot.reading()));
  }

  /** The same, with a name for a nameless array unless it has one. */
  public ReadOptions orNamed(String name) {
    Map<String, String> more = new HashMap<>(keys);
    more.putIfAbsent("name", name);
    return new ReadOptions(more, readers);
  }

  Optional<String> join() {
    return Optional.ofNullable(keys.get("join"));
  }

  /** A nameless array is called as its file is, less the numbers of its step and rank. */
  String nameOf(Variable variable, String file) {
    return keys.getOrDefault("prefix", "")
        + (variable.name().isEmpty() ? keys.getOrDefault("name", stemOf(file)) : variable.name());
  }

  private static String stemOf(String file) {
    String stem =
        file.replaceFirst(".*/", "")
            .replaceFirst("(?<=.)\\.[A-Za-z]\\w*$", "")
            .replaceFirst("[\\d_.-]+$", "");
    return stem.isEmpty() ? NAMELESS : stem;
  }

  FieldFile open(Member file) throws IOException {
    byte[] head = new Source(file.path(), file.name()).head();
    if (head.length == 0) {
      throw file.error("the file is empty. Did its program end normally?");
    }
    if (LfsPointer.is(head)) {
      throw file.error("it is a pointer of Git LFS, and not the file itself. Run: git lfs pull");
    }
    return readers.stream()
        .filter(reader -> reader.recognises(head))
        .findFirst()
        .orElseThrow(
            () ->
                file.error(
                    "it is not NetCDF, HDF5, VTK XML, .npy or a text table, or its start is damaged. For raw binary, give \"type\" and \"shape\"."))
        .open(file);
  }

  /** Whether a file is of a format that holds nothing but fields. A text table may be a profile. */
  public static boolean isSigned(byte[] head) {
    return SIGNED.stream().anyMatch(reader -> reader.recognises(head));
  }
}
