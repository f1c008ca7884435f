package dev.ranksum.field.read.vtk.xml;

import dev.ranksum.text.Words;
import java.io.BufferedInputStream;
import java.io.InputStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.lz4.BlockLZ4CompressorInputStream;

/** How the blocks of a file are compressed. */
enum Compressor {
  ZLIB,
  LZ4;

  static Compressor named(String name) throws Damage {
    return switch (name) {
      case "vtkZLibDataCompressor" -> ZLIB;
      case "vtkLZ4DataCompressor" -> LZ4;
      default ->
          throw new Damage(
              "it is compressed by "
                  + Words.quoted(name)
                  + ", which is not read. Write it with zlib, LZ4 or no compression.");
    };
  }

  InputStream unpack(InputStream packed, long size) {
    InputStream buffered = new BufferedInputStream(packed, (int) Math.min(size + 1, 1 << 16));
    return this == ZLIB
        ? new InflaterInputStream(buffered)
        : new BlockLZ4CompressorInputStream(buffered);
  }
}
