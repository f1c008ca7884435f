package dev.ranksum.field.read.binary;

import dev.ranksum.field.array.FieldFile;
import dev.ranksum.field.array.Member;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.text.Words;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;

/** An open file. Reading past its end is the file's fault, and fails the case. */
public final class BinaryFile implements ByteSource, Closeable {
  /** The JDK reads through a native buffer as large as the request, which each thread keeps. */
  private static final int LARGEST_REQUEST = 1 << 20;

  private final Member member;
  private final FileChannel channel;
  private final long size;

  private BinaryFile(Member member) throws IOException {
    this.member = member;
    this.size = Files.size(member.path());
    this.channel = FileChannel.open(member.path());
  }

  /** Finds the arrays of a file. */
  public interface Parser {
    FieldFile parse(BinaryFile file) throws IOException;
  }

  /** Opens a file, and closes it again if the parser fails. */
  public static FieldFile open(Member member, Parser parser) throws IOException {
    BinaryFile file = new BinaryFile(member);
    try {
      return parser.parse(file);
    } catch (ArithmeticException e) {
      file.close();
      throw file.damaged("its header states a size that no file can have");
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  public long size() {
    return size;
  }

  public FileChannel channel() {
    return channel;
  }

  @Override
  public void read(long position, ByteBuffer into) throws IOException {
    require(position, into.remaining());
    int limit = into.limit();
    for (long at = position; into.position() < limit; ) {
      into.limit(into.position() + Math.min(limit - into.position(), LARGEST_REQUEST));
      int count = channel.read(into, at);
      if (count < 0) {
        throw error("the file shrank while it was read. Does something still write to it?");
      }
      at += count;
    }
  }

  /** Some bytes, in a big-endian buffer of their own. */
  public ByteBuffer bytes(long position, int length) throws IOException {
    require(position, length);
    ByteBuffer bytes = ByteBuffer.allocate(length);
    read(position, bytes);
    return bytes.flip();
  }

  /** Fails unless the file has these bytes. */
  public void require(long position, long length) {
    if (position < 0 || length < 0 || position + length < 0) {
      throw damaged("it refers to a place that no file can have");
    }
    if (position + length > size) {
      throw error(
          "the file is cut short or damaged: it has "
              + Words.count(size, "byte")
              + ", but needs "
              + Words.count(position + length, "byte")
              + ". Did the program close it?");
    }
  }

  public CaseFailure damaged(String cause) {
    return error("the file is damaged: " + cause + ". Did the program close it?");
  }

  public CaseFailure error(String message) {
    return member.error(message);
  }

  /** Says why one variable cannot be read, in whole sentences, and how to do without it. */
  public CaseFailure refusal(String variable, String reason) {
    return error(
        "cannot read "
            + Words.quoted(variable)
            + ": "
            + reason
            + " To compare the rest without it, list it under \"ignore\".");
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
