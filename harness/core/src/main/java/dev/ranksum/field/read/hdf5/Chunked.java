package dev.ranksum.field.read.hdf5;

import dev.ranksum.field.array.Box;
import dev.ranksum.field.read.binary.BoxAxis;
import io.jhdf.dataset.chunked.Chunk;
import io.jhdf.exceptions.HdfException;
import io.jhdf.object.message.DataLayoutMessage;
import io.jhdf.object.message.DataLayoutMessage.ChunkedDataLayoutMessageV4;
import io.jhdf.object.message.FilterPipelineMessage;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A dataset in chunks. Those without filters are read in place, and so may have any size. */
final class Chunked implements Storage {
  /** The chunks by their number in C's order, and the elements that they hold of the dataset. */
  private record Table(Map<Long, Chunk> chunks, long elements) {}

  private final Backing backing;
  private final ChunkLookup lookup;
  private final Filters filters;
  private final long[] sizes;
  private final long[] extents;
  private final long[] strides;
  private final byte[] fill;
  private final long chunkBytes;

  /** Soft, since the tables of all a file's datasets may not fit the memory together. */
  private SoftReference<@Nullable Table> known = new SoftReference<>(null);

  Chunked(Backing backing, Item dataset, DataLayoutMessage layout, int elementBytes) {
    this.backing = backing;
    lookup = new ChunkLookup(backing, layout, dataset.space(), elementBytes);
    filters =
        new Filters(
            dataset
                .find(FilterPipelineMessage.class)
                .map(FilterPipelineMessage::getFilters)
                .orElse(List.of()));
    sizes = dataset.space().getDimensionsAsLong();
    extents = Arrays.stream(lookup.extents()).asLongStream().toArray();
    strides = BoxAxis.strides(extents, elementBytes);
    fill = dataset.fill(elementBytes);
    chunkBytes = lookup.chunkBytes();
  }

  @Override
  public List<Integer> chunk() {
    return Arrays.stream(lookup.extents()).boxed().toList();
  }

  @Override
  public long unwritten() {
    return Arrays.stream(sizes).reduce(1, Math::multiplyExact) - table().elements();
  }

  private synchronized Table table() {
    Table table = known.get();
    if (table == null) {
      Map<Long, Chunk> chunks = new HashMap<>();
      long elements = 0;
      for (Chunk chunk : lookup.written()) {
        long[] origin = chunk.getChunkOffset();
        backing.require(chunk.getAddress(), chunk.getSize());
        if (elements(origin) == 0
            || IntStream.range(0, sizes.length).anyMatch(axis -> origin[axis] % extents[axis] != 0)
            || chunks.put(number(origin), chunk) != null
            || (filters.all().isEmpty() && chunk.getSize() != chunkBytes)) {
          throw new HdfException("a chunk does not fit its place");
        }
        elements += elements(origin);
      }
      table = new Table(chunks, elements);
      known = new SoftReference<>(table);
    }
    return table;
  }

  private long number(long[] origin) {
    long number = 0;
    for (int axis = 0; axis < sizes.length; axis++) {
      number = number * ((sizes[axis] - 1) / extents[axis] + 1) + origin[axis] / extents[axis];
    }
    return number;
  }

  private long elements(long[] origin) {
    return IntStream.range(0, sizes.length)
        .mapToLong(axis -> Math.max(0, Math.min(extents[axis], sizes[axis] - origin[axis])))
        .reduce(1, Math::multiplyExact);
  }

  @Override
  public void read(Box box, LeafSelection selection) throws IOException {
    read(box, selection, table(), new long[sizes.length], 0);
  }

  private void read(Box box, LeafSelection selection, Table table, long[] origin, int axis)
      throws IOException {
    if (axis < origin.length) {
      long start = box.start(axis);
      for (origin[axis] = start - start % extents[axis];
          origin[axis] < start + box.count(axis);
          origin[axis] += extents[axis]) {
        read(box, selection, table, origin, axis + 1);
      }
      return;
    }
    Box part = LeafSelection.overlap(box, origin, extents);
    Chunk chunk = table.chunks().get(number(origin));
    if (chunk == null) {
      selection.fill(part, fill);
    } else if (filters.all().isEmpty()) {
      selection.copy(part, backing, chunk.getAddress(), origin, strides);
    } else {
      // A chunk of plain numbers that is taken whole will not be asked for again.
      byte[] bytes =
          part.cells() == elements(origin) && fill.length <= Long.BYTES
              ? unfiltered(chunk)
              : backing
                  .cache()
                  .get(chunk.getAddress(), chunkBytes, byte[].class, () -> unfiltered(chunk));
      selection.copy(part, bytes, origin, strides);
    }
  }

  private byte[] unfiltered(Chunk chunk) {
    // jHDF drops the flag that says so. Only gzip would notice that it gets plain values.
    if (lookup.layout() instanceof ChunkedDataLayoutMessageV4
        && chunk.getSize() == chunkBytes
        && chunk.getFilterMask().isEmpty()
        && elements(chunk.getChunkOffset()) * fill.length < chunkBytes
        && !filters.hasGzip()) {
      throw new Refusal(
          "the chunks at its edges may have been stored without their filters. Convert the file: h5repack -l CONTI IN OUT.");
    }
    return filters.undo(
        backing.readBufferFromAddress(chunk.getAddress(), chunk.getSize()).array(),
        chunk.getFilterMask(),
        Math.toIntExact(chunkBytes));
  }
}
