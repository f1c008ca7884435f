package dev.ranksum.instrument.events;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;

/**
 * The sequence of basic types in a datatype. It is compared by a polynomial hash, which takes as
 * long for a billion elements as for a thousand.
 */
public final class Signature {
  static final Signature EMPTY = new Signature("", 0, List.of());
  private static final long BASE = 0x9E3779B97F4A7C15L;
  private static final int MOST_PARTS_SHOWN = 4;

  /** Some elements of one type in a row: a message, or a part of a derived type. */
  public record Data(long count, Signature type) {
    static final Data NONE = new Data(0, EMPTY);

    public long bytes() {
      return count * type.bytes;
    }

    /** How many basic elements it has. */
    public long length() {
      return count * type.length;
    }

    public boolean isPacked() {
      return count > 0 && type.isPacked;
    }

    /** Whether its basic elements are the first ones of some other data. */
    public boolean isPrefixOf(Data other) {
      return length() <= other.length()
          && (length() == 0
              || (!type.only.isEmpty() && type.only.equals(other.type.only))
              || prefix(length()).value == other.prefix(length()).value);
    }

    private Hash prefix(long elements) {
      return elements == 0
          ? Hash.NONE
          : type.hash.times(elements / type.length).then(type.prefix(elements % type.length));
    }

    /** "4 MPI_INT", or "2 (1 MPI_INT, 3 MPI_DOUBLE)". */
    @Override
    public String toString() {
      if (length() == 0) {
        return "nothing";
      }
      if (!type.only.isEmpty()) {
        return length() + " " + type.only;
      }
      return type.parts.size() == 1
          ? new Data(count * type.parts.get(0).count, type.parts.get(0).type).toString()
          : type.parts.stream()
              .limit(MOST_PARTS_SHOWN)
              .map(Data::toString)
              .collect(
                  joining(
                      ", ", count + " (", type.parts.size() > MOST_PARTS_SHOWN ? ", ...)" : ")"));
    }
  }

  /** The shift is the base to the power of the length. */
  private record Hash(long value, long shift) {
    static final Hash NONE = new Hash(0, 1);

    Hash then(Hash next) {
      return new Hash(value * next.shift + next.value, shift * next.shift);
    }

    Hash times(long count) {
      Hash all = NONE;
      Hash power = this;
      for (long rest = count; rest > 0; rest >>= 1) {
        all = (rest & 1) == 0 ? all : all.then(power);
        power = power.then(power);
      }
      return all;
    }
  }

  private final long bytes;
  private final List<Data> parts;
  private final long length;
  private final Hash hash;
  private final boolean isPacked;

  /** The name of its one basic type, or empty if it mixes several. */
  private final String only;

  /** A basic type has a name, and a derived one has parts. */
  Signature(String name, long bytes, List<Data> all) {
    this.bytes = bytes;
    parts = all.stream().filter(part -> part.length() > 0).toList();
    boolean isBasic = !name.isEmpty() && bytes > 0;
    length = isBasic ? 1 : parts.stream().mapToLong(Data::length).sum();
    hash =
        parts.stream()
            .map(part -> part.type.hash.times(part.count))
            .reduce(isBasic ? new Hash(name.hashCode() * 2L + 1, BASE) : Hash.NONE, Hash::then);
    isPacked = name.equals("MPI_PACKED") || parts.stream().anyMatch(Data::isPacked);
    Optional<String> common =
        parts.stream()
            .map(part -> part.type.only)
            .reduce((one, other) -> one.equals(other) ? one : "");
    only = common.orElse(name).intern();
  }

  private Hash prefix(long elements) {
    Hash all = Hash.NONE;
    long rest = elements;
    for (int i = 0; rest > 0 && i < parts.size(); i++) {
      long taken = Math.min(rest, parts.get(i).length());
      all = all.then(parts.get(i).prefix(taken));
      rest -= taken;
    }
    return all;
  }
}
