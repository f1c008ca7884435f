package dev.ranksum.launch.keep;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Objects, libraries and programs, whose symbols name the sources that they were compiled from. */
final class Binaries {
  /** How ELF files, archives and LLVM's bitcode begin. */
  private static final Set<Integer> MAGIC = Set.of(0x7f454c46, 0x213c6172, 0x4243c0de);

  private static final int LONGEST_NAME = 255;

  private Binaries() {}

  /** Those of some file names that a binary holds; empty if the file is no binary. */
  static Optional<Set<String>> namesIn(Path file, Set<String> wanted) throws IOException {
    if (!isOne(file)) {
      return Optional.empty();
    }
    try (InputStream in = Files.newInputStream(file)) {
      return Optional.of(search(in, wanted));
    }
  }

  static boolean isOne(Path file) throws IOException {
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] start = in.readNBytes(Integer.BYTES);
      return start.length == Integer.BYTES && MAGIC.contains(ByteBuffer.wrap(start).getInt());
    }
  }

  private static Set<String> search(InputStream in, Set<String> wanted) throws IOException {
    Set<String> found = new HashSet<>();
    byte[] block = new byte[1 << 16];
    byte[] name = new byte[LONGEST_NAME];
    int length = 0;
    boolean hasSuffix = false;
    for (int count = in.read(block); count > 0; count = in.read(block)) {
      for (int i = 0; i < count; i++) {
        byte next = block[i];
        if (next == 0 && hasSuffix) {
          String text = new String(name, 0, length, UTF_8);
          if (wanted.contains(text)) {
            found.add(text);
          }
        }
        if ((next >= 0 && next < ' ') || next == '/' || length == LONGEST_NAME) {
          length = 0;
          hasSuffix = false;
        } else {
          name[length++] = next;
          hasSuffix |= next == '.';
        }
      }
    }
    return found;
  }
}
