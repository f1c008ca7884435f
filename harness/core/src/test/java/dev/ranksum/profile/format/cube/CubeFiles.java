package dev.ranksum.profile.format.cube;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.zip.DeflaterOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Writes Cube files with visits and time. A path is its names with slashes, after its caller's. */
public final class CubeFiles {
  /** A value of one path on one thread, which are numbered through all ranks. */
  public interface Values {
    double of(String path, int location);
  }

  private final List<String> paths;
  private final int ranks;
  private final int threads;
  private ByteOrder order = ByteOrder.LITTLE_ENDIAN;
  private boolean packedRows;
  private UnaryOperator<String> edit = UnaryOperator.identity();

  public CubeFiles(List<String> paths, int ranks, int threads) {
    this.paths = paths;
    this.ranks = ranks;
    this.threads = threads;
  }

  /** For the benchmark: a file, its ranks, and its call paths. */
  public static void main(String[] arguments) throws IOException {
    List<String> paths = new ArrayList<>(List.of("main"));
    for (int i = 1; i < Integer.parseInt(arguments[2]); i++) {
      paths.add(paths.get((i - 1) / 4) + "/solver_stage_" + i);
    }
    try (OutputStream out =
        new BufferedOutputStream(Files.newOutputStream(Path.of(arguments[0])))) {
      new CubeFiles(paths, Integer.parseInt(arguments[1]), 1)
          .withAnchor(xml -> xml.replaceFirst(".*POSTDERIVED.*", ""))
          .write(
              out,
              (path, rank) -> 1 + rank % 7,
              (path, rank) -> (1e3 + rank % 97) * Math.pow(0.5, path.length()));
    }
  }

  public CubeFiles in(ByteOrder byteOrder, boolean packed) {
    order = byteOrder;
    packedRows = packed;
    return this;
  }

  public CubeFiles withAnchor(UnaryOperator<String> change) {
    edit = change;
    return this;
  }

  public void write(OutputStream out, Values visits, Values inclusiveTime) throws IOException {
    List<String> preOrder = new ArrayList<>();
    List<String> childrenFirst = new ArrayList<>(List.of(paths.get(0)));
    StringBuilder tree = new StringBuilder();
    walk(paths.get(0), preOrder, childrenFirst, tree);
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(out)) {
      writeMetric(tar, 0, preOrder, visits);
      writeMetric(tar, 1, childrenFirst, inclusiveTime);
      writeMember(tar, "anchor.xml", edit.apply(anchor(tree)).getBytes(UTF_8));
    }
  }

  private void walk(
      String path, List<String> preOrder, List<String> childrenFirst, StringBuilder tree) {
    List<String> children =
        paths.stream()
            .filter(one -> one.lastIndexOf('/') == path.length() && one.startsWith(path))
            .toList();
    preOrder.add(path);
    childrenFirst.addAll(children);
    tree.append("<cnode calleeId=\"").append(paths.indexOf(path)).append("\">\n");
    children.forEach(child -> walk(child, preOrder, childrenFirst, tree));
    tree.append("</cnode>\n");
  }

  private String anchor(CharSequence tree) {
    StringBuilder xml =
        new StringBuilder(
            """
            <cube version="4.4"><metrics>
            <metric id="0" type="EXCLUSIVE"><uniq_name>visits</uniq_name><dtype>UINT64</dtype></metric>
            <metric id="1" type="INCLUSIVE"><uniq_name>time</uniq_name><dtype>DOUBLE</dtype></metric>
            <metric id="2" type="POSTDERIVED"><uniq_name>comp</uniq_name><dtype>DOUBLE</dtype></metric>
            </metrics><program>
            """);
    for (int id = 0; id < paths.size(); id++) {
      String name = paths.get(id).substring(paths.get(id).lastIndexOf('/') + 1);
      xml.append("<region id=\"" + id + "\"><name>" + name + "</name></region>\n");
    }
    xml.append(tree).append("</program><system>\n");
    for (int rank = ranks - 1; rank >= 0; rank--) {
      xml.append("<locationgroup><rank>" + rank + "</rank><type>process</type>\n");
      for (int thread = 0; thread < threads; thread++) {
        xml.append("<location Id=\"" + (rank * threads + thread) + "\"/>\n");
      }
      xml.append("</locationgroup>\n");
    }
    return xml.append("</system></cube>\n").toString();
  }

  private void writeMetric(TarArchiveOutputStream tar, int id, List<String> rows, Values values)
      throws IOException {
    ByteBuffer index = ByteBuffer.allocate(22 + 4 * rows.size()).order(order);
    index.put("CUBEX.INDEX".getBytes(US_ASCII)).putInt(1).putShort((short) 0).put((byte) 1);
    index.putInt(rows.size());
    IntStream.range(0, rows.size()).forEach(index::putInt);
    writeMember(tar, id + ".index", index.array());
    if (packedRows) {
      writeMember(
          tar, id + ".data", packed(rows.stream().map(path -> row(id, path, values)).toList()));
      return;
    }
    start(tar, id + ".data", 10 + 8L * ranks * threads * rows.size());
    tar.write("CUBEX.DATA".getBytes(US_ASCII));
    for (String path : rows) {
      tar.write(row(id, path, values));
    }
    tar.closeArchiveEntry();
  }

  private byte[] row(int metric, String path, Values values) {
    ByteBuffer row = ByteBuffer.allocate(8 * ranks * threads).order(order);
    for (int location = 0; location < ranks * threads; location++) {
      double value = values.of(path, location);
      row.putLong(metric == 0 ? (long) value : Double.doubleToLongBits(value));
    }
    return row.array();
  }

  private byte[] packed(List<byte[]> rows) throws IOException {
    ByteBuffer head = ByteBuffer.allocate(19 + 24 * rows.size()).order(order);
    head.put("ZCUBEX.DATA".getBytes(US_ASCII)).putLong(rows.size());
    ByteArrayOutputStream streams = new ByteArrayOutputStream();
    for (int i = 0; i < rows.size(); i++) {
      int start = streams.size();
      try (OutputStream zlib = new DeflaterOutputStream(streams)) {
        zlib.write(rows.get(i));
      }
      head.putLong((long) i * rows.get(i).length)
          .putLong(start)
          .putLong(streams.size() - (long) start);
    }
    return ByteBuffer.allocate(head.capacity() + streams.size())
        .put(head.array())
        .put(streams.toByteArray())
        .array();
  }

  private static void writeMember(TarArchiveOutputStream tar, String name, byte[] bytes)
      throws IOException {
    start(tar, name, bytes.length);
    tar.write(bytes);
    tar.closeArchiveEntry();
  }

  private static void start(TarArchiveOutputStream tar, String name, long size) throws IOException {
    TarArchiveEntry entry = new TarArchiveEntry(name);
    entry.setSize(size);
    entry.setModTime(0);
    tar.putArchiveEntry(entry);
  }
}
