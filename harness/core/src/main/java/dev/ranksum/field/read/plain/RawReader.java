package dev.ranksum.field.read.plain;

import dev.ranksum.field.array.FieldFile;
import dev.ranksum.field.array.FieldReader;
import dev.ranksum.field.array.Member;
import dev.ranksum.field.array.Variable;
import dev.ranksum.field.read.binary.BinaryFile;
import dev.ranksum.field.read.binary.ByteSource;
import dev.ranksum.field.read.binary.Listing;
import dev.ranksum.field.read.binary.Numeric;
import dev.ranksum.field.read.binary.Strided;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads bare numbers, as {@code fwrite}, MPI-IO and Fortran's unformatted output leave them. */
public final class RawReader implements FieldReader {
  private final Numeric element;
  private final List<Dimension> shape;
  private final long offset;
  private final boolean fortranOrder;

  /**
   * Describes the files.
   *
   * @param shape the size of its slowest axis may be -1, for as many as a file holds
   * @param offset the bytes to skip, up to the data or to a Fortran record's first marker
   * @param fortranOrder whether the first axis is the fastest, and not the last
   */
  public RawReader(
      CellType type, List<Dimension> shape, ByteOrder order, long offset, boolean fortranOrder) {
    this.element = new Numeric(type, order);
    this.shape = List.copyOf(shape);
    this.offset = offset;
    this.fortranOrder = fortranOrder;
  }

  @Override
  public boolean recognises(byte[] head) {
    return true;
  }

  @Override
  public FieldFile open(Member file) throws IOException {
    return BinaryFile.open(file, open -> new Listing(open, List.of(array(open)), List.of()));
  }

  private Variable array(BinaryFile file) throws IOException {
    long bytes = file.size() - offset;
    if (!isOpenEnded() && fits(bytes)) {
      return array(file, offset, bytes);
    }
    // An open end fits many sizes, so that markers could pass for numbers.
    Optional<FortranRecords> records = FortranRecords.find(file, offset, element.order());
    if (fits(bytes) && (records.isEmpty() || records.get().mayBeConstantArray())) {
      return array(file, offset, bytes);
    }
    if (records.isPresent() && fits(records.get().size())) {
      return array(records.get(), 0, records.get().size());
    }
    throw file.error(mismatch(file, records));
  }

  private Variable array(ByteSource source, long start, long bytes) {
    List<Dimension> dimensions = isOpenEnded() ? withSlowest(bytes / unit()) : shape;
    long[] strides = Strided.strides(dimensions, element.bytes(), fortranOrder);
    return new Strided("", dimensions, element, source, start, strides);
  }

  private int slowest() {
    return fortranOrder ? shape.size() - 1 : 0;
  }

  private boolean isOpenEnded() {
    return !shape.isEmpty() && shape.get(slowest()).size() == -1;
  }

  private List<Dimension> withSlowest(long size) {
    List<Dimension> dimensions = new ArrayList<>(shape);
    Dimension open = shape.get(slowest());
    dimensions.set(slowest(), new Dimension(open.name(), size, open.steps()));
    return dimensions;
  }

  /** The bytes of the array, or of one step along its open axis. */
  private long unit() {
    try {
      return Strided.bytes(isOpenEnded() ? withSlowest(1) : shape, element.bytes());
    } catch (ArithmeticException e) {
      return Long.MAX_VALUE;
    }
  }

  private boolean fits(long bytes) {
    return isOpenEnded() ? bytes >= 0 && unit() > 0 && bytes % unit() == 0 : bytes == unit();
  }

  private String mismatch(BinaryFile file, Optional<FortranRecords> records) {
    return "the file has "
        + Words.count(file.size(), "byte")
        + records
            .map(all -> " (" + Words.count(all.size(), "byte") + " in Fortran records)")
            .orElse("")
        + ", but "
        + element.type()
        + " in the shape "
        + shape
        + (isOpenEnded() ? " takes a multiple of " : " takes ")
        + Words.count(unit(), "byte")
        + (offset == 0 ? "" : " after the offset of " + Words.count(offset, "byte"))
        + ". Check the type, the shape and the offset, and that the program closed the file.";
  }
}
