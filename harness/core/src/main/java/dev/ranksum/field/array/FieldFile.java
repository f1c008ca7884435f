package dev.ranksum.field.array;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** An open file of arrays. Opening it has read no more than it takes to list them. */
public interface FieldFile extends Closeable {
  /**
   * Every one that it has. One that cannot be read is listed too, and fails only when it is read.
   */
  List<Variable> variables() throws IOException;

  /**
   * Each as a small array named {@code VARIABLE@ATTRIBUTE}, or {@code @ATTRIBUTE} if it is the
   * file's own.
   */
  default List<Variable> attributes() throws IOException {
    return List.of();
  }

  /** The names of the other files that it is made of, as {@link Member#beside} gave them. */
  default List<String> pieces() {
    return List.of();
  }

  /** The parts that may hold data, and are not read. */
  default List<String> leftOut() {
    return List.of();
  }

  @Override
  default void close() throws IOException {}
}
