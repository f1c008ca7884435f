package dev.ranksum.field.read.hdf5;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.ranksum.field.read.binary.BinaryFile;
import dev.ranksum.field.read.binary.ByteSource;
import io.jhdf.Superblock;
import io.jhdf.exceptions.HdfException;
import io.jhdf.storage.HdfBackingStorage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** The file as jHDF sees it. jHDF's own would map it, and allocate whatever a header claims. */
record Backing(BinaryFile file, Superblock superblock, long base, Cache cache)
    implements HdfBackingStorage, ByteSource {
  /** jHDF overestimates the size of some blocks, which may be the last in the file. */
  private static final int OVERSHOOT = 1 << 16;

  @Override
  public void read(long address, ByteBuffer into) throws IOException {
    file.read(base + address, into);
  }

  void require(long address, long length) {
    if (address < 0 || length < 0 || length > size() - address) {
      throw new HdfException("it refers to a place outside the file");
    }
  }

  @Override
  public ByteBuffer readBufferFromAddress(long address, int length) {
    require(address, Math.max(1, length - OVERSHOOT));
    ByteBuffer bytes = ByteBuffer.allocate(length).order(LITTLE_ENDIAN);
    try {
      read(address, bytes.limit((int) Math.min(length, size() - address)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.clear();
  }

  @Override
  public ByteBuffer map(long address, long length) {
    return readBufferFromAddress(address, Math.toIntExact(length));
  }

  @Override
  public ByteBuffer mapNoOffset(long address, long length) {
    return map(address - base, length);
  }

  @Override
  public long getUserBlockSize() {
    return base;
  }

  @Override
  public Superblock getSuperblock() {
    return superblock;
  }

  @Override
  public FileChannel getFileChannel() {
    return file.channel();
  }

  @Override
  public int getSizeOfOffsets() {
    return superblock.getSizeOfOffsets();
  }

  @Override
  public int getSizeOfLengths() {
    return superblock.getSizeOfLengths();
  }

  @Override
  public long size() {
    return file.size() - base;
  }

  @Override
  public boolean inMemory() {
    return false;
  }

  /** Whoever opened the file closes it. */
  @Override
  public void close() {}
}
