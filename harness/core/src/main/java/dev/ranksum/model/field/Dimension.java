package dev.ranksum.model.field;

/**
 * One axis of an array.
 *
 * @param name empty where the file gives none
 * @param steps whether the file marks it as the one that grows with time
 */
public record Dimension(String name, long size, boolean steps) {
  public Dimension(String name, long size) {
    this(name, size, false);
  }

  @Override
  public String toString() {
    return name.isEmpty() ? Long.toString(size) : name + "=" + size;
  }
}
