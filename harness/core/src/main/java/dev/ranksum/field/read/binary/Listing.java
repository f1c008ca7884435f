package dev.ranksum.field.read.binary;

import dev.ranksum.field.array.FieldFile;
import dev.ranksum.field.array.Variable;
import java.io.IOException;
import java.util.List;

/** The arrays of a file whose header lists them all. */
public record Listing(BinaryFile file, List<Variable> variables, List<Variable> attributes)
    implements FieldFile {
  @Override
  public void close() throws IOException {
    file.close();
  }
}
