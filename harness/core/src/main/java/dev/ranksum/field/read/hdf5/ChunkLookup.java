package dev.ranksum.field.read.hdf5;

import static io.jhdf.Constants.UNDEFINED_ADDRESS;

import io.jhdf.Utils;
import io.jhdf.btree.BTreeV1;
import io.jhdf.dataset.chunked.Chunk;
import io.jhdf.dataset.chunked.DatasetInfo;
import io.jhdf.dataset.chunked.indexing.BTreeIndex;
import io.jhdf.dataset.chunked.indexing.ChunkImpl;
import io.jhdf.dataset.chunked.indexing.ExtensibleArrayIndex;
import io.jhdf.dataset.chunked.indexing.FixedArrayIndex;
import io.jhdf.dataset.chunked.indexing.ImplicitChunkIndex;
import io.jhdf.dataset.chunked.indexing.SingleChunkIndex;
import io.jhdf.exceptions.HdfException;
import io.jhdf.object.message.DataLayoutMessage;
import io.jhdf.object.message.DataLayoutMessage.ChunkedDataLayoutMessage;
import io.jhdf.object.message.DataLayoutMessage.ChunkedDataLayoutMessageV4;
import io.jhdf.object.message.DataSpace;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds a dataset's chunks with jHDF's indexes. Those that are arrays number the chunks within the
 * largest shape that the dataset may get, with an unlimited axis first. jHDF's datasets tell them
 * the present shape, and so misplace chunks.
 */
record ChunkLookup(Backing backing, DataLayoutMessage layout, DataSpace space, int elementBytes) {
  int[] extents() {
    int[] extents =
        layout instanceof ChunkedDataLayoutMessageV4 recent
            ? Arrays.copyOf(recent.getChunkDimensions(), recent.getChunkDimensions().length - 1)
            : ((ChunkedDataLayoutMessage) layout).getChunkDimensions();
    if (extents.length != space.getMaxSizes().length
        || Arrays.stream(extents).min().orElse(0) < 1) {
      throw new HdfException("its chunks do not fit its shape");
    }
    return extents;
  }

  long chunkBytes() {
    return Arrays.stream(extents()).asLongStream().reduce(elementBytes, Math::multiplyExact);
  }

  List<Chunk> written() {
    if (layout instanceof ChunkedDataLayoutMessage old) {
      return old.getBTreeAddress() == UNDEFINED_ADDRESS
          ? List.of()
          : BTreeV1.createDataBTree(backing, old.getBTreeAddress(), extents().length).getChunks();
    }
    ChunkedDataLayoutMessageV4 recent = (ChunkedDataLayoutMessageV4) layout;
    long address = recent.getAddress();
    if (address == UNDEFINED_ADDRESS) {
      return List.of();
    }
    DatasetInfo largest =
        new DatasetInfo(Math.toIntExact(chunkBytes()), space.getMaxSizes(), extents());
    Collection<Chunk> chunks =
        switch (recent.getIndexingType()) {
          case ChunkedDataLayoutMessageV4.SINGLE_CHUNK_INDEX ->
              new SingleChunkIndex(recent, largest).getAllChunks();
          case ChunkedDataLayoutMessageV4.IMPLICIT_INDEX ->
              new ImplicitChunkIndex(address, largest).getAllChunks();
          case ChunkedDataLayoutMessageV4.FIXED_ARRAY_INDEX ->
              new FixedArrayIndex(backing, address, largest).getAllChunks();
          case ChunkedDataLayoutMessageV4.EXTENSIBLE_ARRAY_INDEX -> extensible(address);
          default -> new BTreeIndex(backing, address, largest).getAllChunks();
        };
    long[] sizes = space.getDimensionsAsLong();
    return chunks.stream()
        .filter(chunk -> chunk.getAddress() != UNDEFINED_ADDRESS)
        .filter(
            chunk ->
                IntStream.range(0, sizes.length)
                    .allMatch(axis -> chunk.getChunkOffset()[axis] < sizes[axis]))
        .toList();
  }

  private List<Chunk> extensible(long address) {
    long[] limits = space.getMaxSizes();
    int[] extents = extents();
    List<Integer> order =
        IntStream.range(0, limits.length)
            .boxed()
            .sorted(Comparator.comparing(axis -> limits[axis] >= 0))
            .toList();
    DatasetInfo turned =
        new DatasetInfo(
            Math.toIntExact(chunkBytes()),
            order.stream()
                .mapToLong(axis -> Math.max(limits[axis], space.getDimensionsAsLong()[axis]))
                .toArray(),
            order.stream().mapToInt(axis -> extents[axis]).toArray());
    Collection<Chunk> chunks = new ExtensibleArrayIndex(backing, address, turned).getAllChunks();
    // jHDF does not count the gaps between chunks. The index's header says where the last one is.
    int width = backing.getSizeOfLengths();
    long end =
        Utils.readBytesAsUnsignedLong(
            backing.readBufferFromAddress(address + 12 + 4L * width, width), width);
    if (chunks.size() != end
        && chunks.size()
            != Utils.totalChunks(turned.getDatasetDimensions(), turned.getChunkDimensions())) {
      throw new Refusal(
          "it has an unlimited axis in the format of HDF5 1.10, and gaps between the chunks that were written. Convert the file: h5repack -l CONTI IN OUT.");
    }
    return chunks.stream()
        .<Chunk>map(
            chunk ->
                new ChunkImpl(
                    chunk.getAddress(),
                    chunk.getSize(),
                    IntStream.range(0, limits.length)
                        .mapToLong(axis -> chunk.getChunkOffset()[order.indexOf(axis)])
                        .toArray(),
                    chunk.getFilterMask()))
        .toList();
  }
}
