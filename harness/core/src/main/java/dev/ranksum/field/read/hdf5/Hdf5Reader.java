package dev.ranksum.field.read.hdf5;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ranksum.field.array.FieldFile;
import dev.ranksum.field.array.FieldReader;
import dev.ranksum.field.array.Member;
import java.io.IOException;

/** Reads HDF5, and so NetCDF-4. */
public final class Hdf5Reader implements FieldReader {
  @Override
  public boolean recognises(byte[] head) {
    return new String(head, ISO_8859_1).startsWith("\u0089HDF");
  }

  @Override
  public FieldFile open(Member file) throws IOException {
    throw file.error("HDF5 cannot be read yet.");
  }
}
