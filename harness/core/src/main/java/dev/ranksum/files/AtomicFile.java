package dev.ranksum.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOConsumer;

/** Writes a file so that a reader, or a crash, finds either the old content or the new. */
public final class AtomicFile {
  private static final String UNFINISHED = ".unfinished";
  private static final Pattern DRAFT =
      Pattern.compile("\\.\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}\\" + UNFINISHED);

  private AtomicFile() {}

  /** A new name for a file that is still being written. */
  public static Path draftIn(Path folder) {
    return folder.resolve("." + UUID.randomUUID() + UNFINISHED);
  }

  /** Whether {@link #draftIn} gave the name, which nobody would choose. */
  public static boolean isDraft(Path file) {
    return DRAFT.matcher(String.valueOf(file.getFileName())).matches();
  }

  static void copy(Path source, Path file) throws IOException {
    Path draft = draftIn(requireNonNull(file.getParent()));
    try {
      Files.move(Files.copy(source, draft), file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  public static void write(Path file, String content) throws IOException {
    write(file, out -> out.write(content));
  }

  /** For text that is too long to be held in memory. */
  public static void write(Path file, IOConsumer<Writer> content) throws IOException {
    Files.createDirectories(requireNonNull(file.getParent()));
    Path draft = draftIn(file.getParent());
    try {
      try (FileOutputStream bytes = new FileOutputStream(Files.createFile(draft).toFile());
          Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8.newEncoder()))) {
        content.accept(out);
        out.flush();
        bytes.getFD().sync();
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw Writing.located(e, file);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
