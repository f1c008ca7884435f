package dev.ranksum.field.read.hdf5;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ranksum.field.array.FieldFile;
import dev.ranksum.field.array.FieldReader;
import dev.ranksum.field.array.Member;
import dev.ranksum.field.read.binary.BinaryFile;
import io.jhdf.Superblock;
import java.io.IOException;
import java.util.stream.LongStream;

/** Reads HDF5, and so NetCDF-4. */
public final class Hdf5Reader implements FieldReader {
  private static final String SIGNATURE = "\u0089HDF\r\n\u001a\n";
  private static final int WRITER_FLAGS = 11;

  @Override
  public boolean recognises(byte[] head) {
    String text = new String(head, ISO_8859_1);
    return LongStream.iterate(0, at -> at < head.length, Hdf5Reader::next)
        .anyMatch(at -> text.startsWith(SIGNATURE, (int) at));
  }

  /** A user block may come first. */
  private static long next(long start) {
    return Math.max(512, 2 * start);
  }

  @Override
  public FieldFile open(Member member) throws IOException {
    return BinaryFile.open(
        member,
        file -> {
          try {
            return Refusal.guard(() -> Contents.of(backing(file)));
          } catch (Refusal e) {
            throw file.error(e.reason());
          }
        });
  }

  private static Backing backing(BinaryFile file) throws IOException {
    long base = 0;
    while (!new String(file.bytes(base, SIGNATURE.length()).array(), ISO_8859_1)
        .equals(SIGNATURE)) {
      base = next(base);
    }
    // No superblock is shorter, and jHDF would take what a cut one lacks for zeros.
    file.require(base, 48);
    Superblock superblock = Superblock.readSuperblock(file.channel(), base);
    file.require(base, superblock.getEndOfFileAddress() - superblock.getBaseAddressByte());
    if (superblock.getVersionOfSuperblock() >= 3 && file.bytes(base + WRITER_FLAGS, 1).get() != 0) {
      throw file.error(
          "the program that wrote it has not closed it. To read it all the same, run: h5clear -s FILE");
    }
    return new Backing(file, superblock, base, new Cache());
  }
}
