package dev.ranksum.field.read.hdf5;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.ranksum.field.array.Box;
import dev.ranksum.field.array.Cells;
import dev.ranksum.field.array.Variable;
import dev.ranksum.field.read.binary.Element;
import dev.ranksum.field.read.binary.Numeric;
import dev.ranksum.field.read.binary.Strided;
import dev.ranksum.field.read.binary.Unreadable;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import dev.ranksum.text.Words;
import io.jhdf.object.datatype.StringData;
import io.jhdf.object.message.DataSpace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One leaf of a dataset's or an attribute's type, as it is stored. Its axes are the dataset's, then
 * those within an element, and last that of a text's bytes.
 */
final class LeafVariable implements Variable {
  /** A file of a few bytes can claim any number of cells, and comparing them would never end. */
  private static final long MOST_UNWRITTEN = 1L << 30;

  private static final int MOST_HEAP_TEXTS = 1 << 22;

  /**
   * What the leaves of a type share.
   *
   * @param dimensions longer than the sizes that are stored, where a NetCDF-4 variable lacks
   *     records
   */
  record Owner(
      Backing backing, String name, List<Dimension> dimensions, DataSpace space, Storage storage) {}

  private final Owner owner;
  private final Leaf leaf;
  private final Optional<Numeric> number;
  private final List<Dimension> dimensions;

  /** Without a number, it is a text. */
  LeafVariable(Owner owner, Leaf leaf, Optional<Numeric> number) {
    this.owner = owner;
    this.leaf = leaf;
    this.number = number;
    dimensions = new ArrayList<>(owner.dimensions());
    leaf.repeats().forEach(repeat -> dimensions.add(new Dimension("", repeat.count())));
    if (number.isEmpty()) {
      dimensions.add(
          new Dimension(
              "", leaf.type() instanceof StringData ? leaf.type().getSize() : longestText()));
    }
  }

  static Variable of(Owner owner, Leaf leaf) {
    return leaf.isText() || leaf.number().isPresent()
        ? new LeafVariable(owner, leaf, leaf.number())
        : new Unreadable(
            owner.backing().file(),
            owner.name() + leaf.suffix(),
            "its type is none of those that are read: integers of 8 to 64 bits, IEEE floats of 16 to 64 bits, texts, and arrays and compounds of them. Write it as one of these.");
  }

  /** What stands for a text in the heap starts with its length. */
  private long longestText() {
    if (Strided.bytes(dimensions, 1) > MOST_HEAP_TEXTS) {
      throw new Refusal("it has too many texts of varying length. Give them a fixed length.");
    }
    Box all = Box.whole(dimensions);
    Cells lengths = new Cells(all.cells());
    Refusal.guard(() -> fill(all, new Numeric(CellType.UINT32, LITTLE_ENDIAN), lengths));
    long longest =
        (long) Arrays.stream(lengths.values()).filter(Double::isFinite).reduce(1, Math::max);
    owner.backing().require(0, longest);
    return longest;
  }

  @Override
  public String name() {
    return owner.name() + leaf.suffix();
  }

  @Override
  public CellType type() {
    return number.map(Numeric::type).orElse(CellType.TEXT);
  }

  @Override
  public List<Dimension> dimensions() {
    return Collections.unmodifiableList(dimensions);
  }

  @Override
  public List<Integer> chunk() {
    List<Integer> chunk = owner.storage().chunk();
    return chunk.isEmpty()
        ? chunk
        : Stream.concat(
                chunk.stream(),
                dimensions.stream().skip(chunk.size()).map(axis -> (int) axis.size()))
            .toList();
  }

  @Override
  public void read(Box box, Cells cells) {
    int last = box.axes() - 1;
    Element element =
        number.isPresent()
            ? number.get()
            : new TextSlice(owner.backing(), leaf.type(), box.start(last), box.count(last));
    try {
      Refusal.guard(() -> fill(box, element, cells));
    } catch (Refusal e) {
      throw owner.backing().file().refusal(name(), e.reason());
    }
  }

  private Cells fill(Box box, Element element, Cells cells) throws IOException {
    int outer = owner.dimensions().size();
    long absent = Strided.bytes(owner.dimensions(), 1) - owner.space().getTotalLength();
    long unwritten =
        Strided.bytes(
            dimensions.subList(outer, dimensions.size()), absent + owner.storage().unwritten());
    if (unwritten > MOST_UNWRITTEN) {
      throw new Refusal(
          "it claims "
              + Words.count(unwritten, "cell")
              + " that were never written, too many to compare. Give it the size that the program fills.");
    }
    Box wanted =
        new Box(
            IntStream.range(0, outer).mapToLong(box::start).toArray(),
            IntStream.range(0, outer).map(box::count).toArray());
    Box stored = LeafSelection.overlap(wanted, new long[outer], Item.sizes(owner.space()));
    if (stored.cells() < wanted.cells()) {
      Arrays.fill(cells.values(), 0, box.cells(), type() == CellType.TEXT ? 0 : Cells.FILL);
      Arrays.fill(cells.rests(), 0, box.cells(), (short) 0);
    }
    if (stored.cells() > 0 && box.cells() > 0) {
      owner.storage().read(stored, new LeafSelection(box, leaf, outer, element, cells));
    }
    return cells;
  }
}
