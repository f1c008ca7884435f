package dev.ranksum.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What a 64-bit program or library asks of the dynamic loader. The build reads that itself, since
 * it may have no readelf.
 *
 * @param processor tells the kinds of processors apart, and their byte orders
 * @param libraries each with the versions of its symbols that are used, such as {@code GLIBC_2.17}
 */
record Elf(String processor, Map<String, Set<String>> libraries) {
  private static final byte[] MAGIC = {0x7f, 'E', 'L', 'F', 2};
  private static final int SHT_DYNAMIC = 6;
  private static final int SHT_GNU_VERNEED = 0x6ffffffe;
  private static final int DT_NEEDED = 1;

  /** Empty for any other kind of file. */
  static Optional<Elf> of(byte[] content) {
    if (content.length < 64 || !Arrays.equals(content, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
      return Optional.empty();
    }
    ByteBuffer file =
        ByteBuffer.wrap(content)
            .order(content[5] == 1 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    int sections = file.getShort(60);
    if (sections <= 0) {
      throw new IllegalArgumentException("a library has no sections, so its needs are unknown");
    }
    Map<String, Set<String>> libraries = new TreeMap<>();
    for (int index = 0; index < sections; index++) {
      Section section = new Section(file, index);
      if (section.type() == SHT_DYNAMIC) {
        section.addLibraries(libraries);
      } else if (section.type() == SHT_GNU_VERNEED) {
        section.addVersions(libraries);
      }
    }
    return Optional.of(new Elf(file.getShort(18) + " " + file.order(), libraries));
  }

  /** The offsets are those of the structures in elf.h. */
  private record Section(ByteBuffer file, int index) {
    private int header() {
      return Math.toIntExact(file.getLong(40)) + index * file.getShort(58);
    }

    private int start() {
      return Math.toIntExact(file.getLong(header() + 24));
    }

    int type() {
      return file.getInt(header() + 4);
    }

    void addLibraries(Map<String, Set<String>> libraries) {
      for (int entry = start(); file.getLong(entry) != 0; entry += 16) {
        if (file.getLong(entry) == DT_NEEDED) {
          libraries.putIfAbsent(text(Math.toIntExact(file.getLong(entry + 8))), new TreeSet<>());
        }
      }
    }

    void addVersions(Map<String, Set<String>> libraries) {
      int library = start();
      for (int left = file.getInt(header() + 44); left > 0; left--) {
        Set<String> versions =
            libraries.computeIfAbsent(text(file.getInt(library + 4)), name -> new TreeSet<>());
        int version = library + file.getInt(library + 8);
        for (int count = file.getShort(library + 2); count > 0; count--) {
          versions.add(text(file.getInt(version + 8)));
          version += file.getInt(version + 12);
        }
        library += file.getInt(library + 12);
      }
    }

    private String text(int offset) {
      int first = new Section(file, file.getInt(header() + 40)).start() + offset;
      int end = first;
      while (file.get(end) != 0) {
        end++;
      }
      return UTF_8.decode(file.slice(first, end - first)).toString();
    }
  }
}
