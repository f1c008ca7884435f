package dev.ranksum.profile.format.cube;

import dev.ranksum.input.Source;
import dev.ranksum.model.CaseFailure;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;

/**
 * The members of a Cube file, which can be read at any place. Checksums are not tested: CubeWriter
 * 4.8 writes wrong ones.
 */
final class CubeArchive implements Closeable {
  private static final int MOST_MEMBERS = 100_000;

  /** Numbers that shrink further under gzip are zeros, which Cube does not store. */
  private static final int MOST_EXPANSION = 500;

  private static final int SMALL = 64 << 20;

  private final Source source;
  private final FileChannel channel;
  private final Map<String, Member> members = new HashMap<>();

  /** A file in the archive. */
  final class Member {
    private final String name;
    private final long start;
    private final long size;

    private Member(String name, long start, long size) {
      this.name = name;
      this.start = start;
      this.size = size;
    }

    long size() {
      return size;
    }

    ByteBuffer read(long offset, int length) throws IOException {
      if (offset < 0 || length < 0 || offset + length > size) {
        throw error("it ends before byte " + (offset + length));
      }
      return fill(ByteBuffer.allocate(length), offset);
    }

    /** Fills the whole buffer, and makes it ready to be read. */
    ByteBuffer fill(ByteBuffer buffer, long offset) throws IOException {
      buffer.clear();
      while (buffer.hasRemaining()) {
        if (channel.read(buffer, start + offset + buffer.position()) < 0) {
          throw error("the archive ends inside it");
        }
      }
      return buffer.flip();
    }

    /** It moves the archive's position, which {@link #read} does not depend on. */
    InputStream stream(long offset, long length) throws IOException {
      return BoundedInputStream.builder()
          .setInputStream(Channels.newInputStream(channel.position(start + offset)))
          .setMaxCount(length)
          .setPropagateClose(false)
          .get();
    }

    CaseFailure error(String fault) {
      return damaged(name + ": " + fault);
    }
  }

  private CubeArchive(Source source, FileChannel channel) {
    this.source = source;
    this.channel = channel;
  }

  static CubeArchive open(Source source) throws IOException {
    boolean packed;
    try (InputStream in = unpacked(Files.newInputStream(source.path()))) {
      packed = in instanceof GZIPInputStream;
    } catch (ZipException | EOFException e) {
      packed = true;
    }
    FileChannel channel =
        packed
            ? FileChannel.open(
                Files.createTempFile("ranksum", ".cubex"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE)
            : FileChannel.open(source.path());
    CubeArchive archive = new CubeArchive(source, channel);
    try {
      if (packed) {
        archive.unpack();
      }
      archive.list();
      return archive;
    } catch (IOException | RuntimeException e) {
      archive.close();
      throw e;
    }
  }

  /** The bytes of a stream that may be gzipped. */
  static InputStream unpacked(InputStream plainOrPacked) throws IOException {
    BufferedInputStream in = new BufferedInputStream(plainOrPacked);
    in.mark(2);
    boolean packed = in.read() == 0x1f && in.read() == 0x8b;
    in.reset();
    try {
      return packed ? new GZIPInputStream(in) : in;
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  /** The most bytes that so many gzipped ones may give. */
  static long mostUnpacked(long packed) {
    return Math.max(SMALL, MOST_EXPANSION * packed);
  }

  private void unpack() throws IOException {
    long most = mostUnpacked(Files.size(source.path()));
    try (InputStream in = unpacked(Files.newInputStream(source.path()))) {
      if (IOUtils.copyLarge(in, Channels.newOutputStream(channel), 0, most) == most) {
        throw source.error("it unpacks to more than " + MOST_EXPANSION + " times its size.");
      }
      channel.position(0);
    } catch (ZipException | EOFException e) {
      throw damaged("its gzip stream cannot be unpacked");
    }
  }

  private void list() throws IOException {
    // Closing this stream would close the channel.
    TarArchiveInputStream tar = new TarArchiveInputStream(Channels.newInputStream(channel));
    try {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        String name = entry.getName().replaceFirst("^\\./", "");
        Member member = new Member(name, channel.position(), entry.getSize());
        if (member.size > channel.size() - member.start) {
          throw member.error("the archive ends inside it");
        }
        if (members.put(name, member) != null || members.size() > MOST_MEMBERS) {
          throw member.error("it is one member too many");
        }
      }
    } catch (IOException | IllegalArgumentException e) {
      throw damaged("the tar archive breaks off before byte " + channel.position());
    }
  }

  Optional<Member> member(String name) {
    return Optional.ofNullable(members.get(name));
  }

  Set<String> names() {
    return members.keySet();
  }

  Source source() {
    return source;
  }

  CaseFailure damaged(String fault) {
    return source.error(
        fault + ". The profile is cut short or damaged: did the program end normally?");
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
