package dev.ranksum.instrument.io;

import static java.util.stream.Collectors.groupingBy;

import dev.ranksum.instrument.preload.PreloadedFormat;
import dev.ranksum.instrument.preload.ProcessRecord;
import dev.ranksum.model.code.FileShare;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.code.Located;
import dev.ranksum.profile.code.Place;
import dev.ranksum.profile.code.StackCost;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Adds up the records of one launch: by rank, by file and by stack. */
final class FileUse implements PreloadedFormat.Totals {
  private static final String REGION = "files";
  private static final int MOST_FILES = 100;
  private static final int LONGEST_NAME = 100;

  /** One file's part of one count. */
  private static final class Share {
    long value;
    int ranks;
    int lastRank = -1;
  }

  private record Sums(
      IoCount count,
      Map<Integer, Long> byRank,
      Map<String, Share> byFile,
      Map<List<Place>, Long> byStack) {}

  private final Sink sink;
  private final List<Sums> all =
      Stream.of(IoCount.values())
          .map(count -> new Sums(count, new TreeMap<>(), new HashMap<>(), new HashMap<>()))
          .toList();
  private long blockSize;

  FileUse(Sink sink) {
    this.sink = sink;
  }

  @Override
  public void add(ProcessRecord process) throws IOException {
    all.forEach(sums -> sums.byRank.putIfAbsent(process.rank(), 0L));
    for (String line = process.next(); line != null; line = process.next()) {
      switch (line.split(" ", 2)[0]) {
        case "blocks" -> blockSize = Math.max(blockSize, process.numbersOf(line, 1)[0]);
        case "file" -> addFile(process, process.numbersOf(line, 1 + all.size()));
        case "from" -> addStack(process, process.numbersOf(line, 1 + all.size()));
        case "unaudited" ->
            sink.note(
                "\"io\" could not check its counts against the kernel's in /proc/self/task, so a system call past the C library would go unseen.");
        default -> throw process.damaged();
      }
    }
  }

  private void addFile(ProcessRecord process, long[] numbers) throws IOException {
    String named = process.next();
    if (named == null || !named.startsWith("named ")) {
      throw process.damaged();
    }
    for (int i = 0; i < all.size(); i++) {
      long value = numbers[1 + i];
      if (value > 0) {
        all.get(i).byRank.merge(process.rank(), value, Long::sum);
        Share share =
            all.get(i)
                .byFile
                .computeIfAbsent(named.substring("named ".length()), unused -> new Share());
        share.value += value;
        share.ranks += share.lastRank == process.rank() ? 0 : 1;
        share.lastRank = process.rank();
      }
    }
  }

  private void addStack(ProcessRecord process, long[] numbers) {
    for (int i = 0; i < all.size(); i++) {
      if (numbers[1 + i] > 0) {
        all.get(i).byStack.merge(process.stack(numbers[0]), numbers[1 + i], Long::sum);
      }
    }
  }

  @Override
  public void finish() {
    for (Sums sums : all) {
      Measure measure =
          sums.count.measure(
              sums.byRank.values().stream().filter(value -> value > 0).count(), blockSize);
      Sink.Channel channel = sink.channel(REGION, Labels.NONE, measure);
      sums.byRank.forEach((rank, value) -> channel.add(Rank.of(rank), value, 0));
      if (!sums.byStack.isEmpty()) {
        List<StackCost> stacks =
            sums.byStack.entrySet().stream()
                .map(one -> new StackCost(one.getKey(), one.getValue()))
                .toList();
        MetricKey key = new MetricKey(REGION, Labels.NONE, measure.name(), Reduce.SUM);
        sink.locate(Located.byStack(key, stacks, List.of()).inFiles(leadingFiles(sums)));
      }
      if (sums.count == IoCount.BYTES_MAPPED && !sums.byFile.isEmpty()) {
        sink.note(
            "the program maps "
                + Words.some(leadingFiles(sums).stream().map(FileShare::name).toList(), 3)
                + " into memory. \"io\" counts the size as bytes_mapped, and cannot see what is read or written there.");
      }
    }
  }

  private static List<FileShare> leadingFiles(Sums sums) {
    return sums.byFile.entrySet().stream()
        .map(one -> new FileShare(shown(one.getKey()), one.getValue().value, one.getValue().ranks))
        .collect(groupingBy(FileShare::series))
        .values()
        .stream()
        .map(FileUse::together)
        .sorted(
            Comparator.comparingDouble(FileShare::value).reversed().thenComparing(FileShare::name))
        .limit(MOST_FILES)
        .toList();
  }

  /** Where a file outside the project lies differs from one machine to the next. */
  private static String shown(String path) {
    String name = path.startsWith("/") ? "..." + path.substring(path.lastIndexOf('/')) : path;
    return Words.printable(Words.shortened(name, LONGEST_NAME));
  }

  private static FileShare together(List<FileShare> series) {
    return series.size() == 1
        ? series.get(0)
        : new FileShare(
            series.get(0).series(),
            series.stream().mapToDouble(FileShare::value).sum(),
            series.stream().mapToInt(FileShare::ranks).max().orElseThrow());
  }
}
