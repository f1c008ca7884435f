package dev.ranksum.field.store;

import dev.ranksum.files.AtomicFile;
import dev.ranksum.files.Owned;
import dev.ranksum.files.Writing;
import dev.ranksum.text.Digest;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.DigestInputStream;
import org.apache.commons.io.IOUtils;

/** A copy that gets its name only when it is whole, and is deleted if it never does. */
final class HashedCopy implements Closeable {
  private static final int BUFFER = 1 << 20;

  private final Owned owned;
  private final Path draft;
  private final String hash;

  HashedCopy(Path source, Path folder) throws IOException {
    draft = AtomicFile.draftIn(Files.createDirectories(folder));
    owned = new Owned(folder);
    try (OutputStream out = Files.newOutputStream(draft);
        DigestInputStream in =
            new DigestInputStream(Files.newInputStream(source), Digest.start())) {
      IOUtils.copyLarge(in, out, new byte[BUFFER]);
      hash = Digest.finish(in.getMessageDigest());
    } catch (IOException e) {
      owned.delete(draft, Owned.KNOWN);
      throw Writing.located(e, folder);
    }
  }

  String hash() {
    return hash;
  }

  /** So that it outlasts a crash of the machine. */
  void sync() throws IOException {
    try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
      channel.force(true);
    }
  }

  void moveTo(String name) throws IOException {
    Files.move(draft, draft.resolveSibling(name), StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void close() throws IOException {
    owned.delete(draft, Owned.KNOWN);
  }
}
