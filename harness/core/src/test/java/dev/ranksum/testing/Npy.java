package dev.ranksum.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** Writes small arrays of doubles as NumPy does. */
public final class Npy {
  private Npy() {}

  public static Path write(Path file, double[] values, int... shape) throws IOException {
    String header =
        "{'descr': '<f8', 'fortran_order': False, 'shape': ("
            + IntStream.of(shape).mapToObj(size -> size + ",").collect(joining())
            + "), }\n";
    ByteBuffer bytes =
        ByteBuffer.allocate(10 + header.length() + 8 * values.length)
            .order(ByteOrder.LITTLE_ENDIAN);
    bytes
        .put("\u0093NUMPY\1\0".getBytes(ISO_8859_1))
        .putShort((short) header.length())
        .put(header.getBytes(ISO_8859_1));
    bytes.asDoubleBuffer().put(values);
    Files.createDirectories(file.getParent());
    return Files.write(file, bytes.array());
  }
}
