package dev.ranksum.field.read.hdf5;

import static io.jhdf.Constants.UNDEFINED_ADDRESS;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.jhdf.FractalHeap;
import io.jhdf.GroupSymbolTableNode;
import io.jhdf.LocalHeap;
import io.jhdf.ObjectHeader;
import io.jhdf.Utils;
import io.jhdf.btree.BTreeV1;
import io.jhdf.btree.BTreeV2;
import io.jhdf.btree.record.LinkNameForIndexedGroupRecord;
import io.jhdf.object.message.LinkInfoMessage;
import io.jhdf.object.message.LinkMessage;
import io.jhdf.object.message.ObjectHeaderContinuationMessage;
import io.jhdf.object.message.SymbolTableMessage;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The members of a group. jHDF's own groups fail as a whole if one member does. */
record GroupMembers(Backing backing) {
  private static final String LOST = "\ufffd";
  private static final int LONGEST_HEADER = 1 << 16;

  /** Without an address, it leads to a path or to another file. */
  record Link(String name, long address, String target, boolean external) {}

  Map<String, Link> of(long group) {
    ObjectHeader header = ObjectHeader.readObjectHeader(backing, group);
    Stream<Link> links =
        header.hasMessageOfType(SymbolTableMessage.class)
            ? old(header.getMessageOfType(SymbolTableMessage.class))
            : recent(header);
    return new TreeMap<>(links.collect(toMap(Link::name, link -> link)));
  }

  private Stream<Link> old(SymbolTableMessage table) {
    ByteBuffer heap = new LocalHeap(backing, table.getLocalHeapAddress()).getDataBuffer();
    IntFunction<String> text = at -> at < 0 ? "" : Utils.readUntilNull(heap.position(at));
    return BTreeV1.createGroupBTree(backing, table.getBTreeAddress()).getChildAddresses().stream()
        .flatMap(node -> Stream.of(new GroupSymbolTableNode(backing, node).getSymbolTableEntries()))
        .map(
            entry ->
                new Link(
                    text.apply(entry.getLinkNameOffset()),
                    entry.getObjectHeaderAddress(),
                    text.apply(entry.getLinkValueOffset()),
                    entry.getLinkValueOffset() < 0));
  }

  private Stream<Link> recent(ObjectHeader header) {
    LinkInfoMessage info = header.getMessageOfType(LinkInfoMessage.class);
    if (info.getBTreeNameIndexAddress() == UNDEFINED_ADDRESS) {
      return header.getMessagesOfType(LinkMessage.class).stream()
          .map(link -> link(link, blocksOf(header)));
    }
    FractalHeap heap = new FractalHeap(backing, info.getFractalHeapAddress());
    return new BTreeV2<LinkNameForIndexedGroupRecord>(backing, info.getBTreeNameIndexAddress())
        .getRecords().stream()
            .map(entry -> heap.getId(entry.getId()))
            .map(
                bytes ->
                    link(
                        LinkMessage.fromBuffer(
                            bytes.slice().order(LITTLE_ENDIAN), backing.superblock()),
                        Stream.of(bytes)));
  }

  private Stream<ByteBuffer> blocksOf(ObjectHeader header) {
    return Stream.concat(
        Stream.of(header).map(first -> backing.map(first.getAddress(), LONGEST_HEADER)),
        header.getMessagesOfType(ObjectHeaderContinuationMessage.class).stream()
            .map(more -> backing.map(more.getOffset(), more.getLength())));
  }

  private static Link link(LinkMessage link, Stream<ByteBuffer> blocks) {
    return switch (link.getLinkType()) {
      case HARD -> new Link(inUtf8(link, blocks), link.getHardLinkAddress(), "", true);
      case SOFT -> new Link(link.getLinkName(), UNDEFINED_ADDRESS, link.getSoftLink(), false);
      case EXTERNAL ->
          new Link(link.getLinkName(), UNDEFINED_ADDRESS, link.getExternalFile(), true);
    };
  }

  /**
   * h5py and NetCDF label names in UTF-8 as ASCII, and jHDF believes them. The lost bytes stand
   * before the link's address.
   */
  private static String inUtf8(LinkMessage link, Stream<ByteBuffer> blocks) {
    if (!link.getLinkName().contains(LOST)) {
      return link.getLinkName();
    }
    ByteBuffer address =
        ByteBuffer.allocate(Integer.BYTES)
            .order(LITTLE_ENDIAN)
            .putInt(0, (int) link.getHardLinkAddress());
    String name =
        Stream.of(link.getLinkName().split(LOST, -1))
            .map(Pattern::quote)
            .collect(joining("[\\x80-\\xff]"));
    Pattern stored =
        Pattern.compile("(" + name + ")" + Pattern.quote(ISO_8859_1.decode(address).toString()));
    return blocks
        .flatMap(block -> stored.matcher(ISO_8859_1.decode(block)).results())
        .map(found -> new String(found.group(1).getBytes(ISO_8859_1), UTF_8))
        .findFirst()
        .orElse(link.getLinkName());
  }
}
