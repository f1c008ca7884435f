package dev.ranksum.instrument.path;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;

import dev.ranksum.input.Source;
import dev.ranksum.instrument.valgrind.ProgramRecord;
import dev.ranksum.instrument.valgrind.StartedProgram;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.path.CriticalPath;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.code.Located;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The logs of a job's calls, in orders that no MPI can be made to take. */
final class WrittenJob implements Sink {
  final List<Member> ranks;
  final List<String> notes = new ArrayList<>();
  @Nullable CriticalPath path;
  double length;

  static final class Member {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final List<String> sites = new ArrayList<>();
    private long clock;
    private long logged;
    private int collectives;
    private int operations;
    private boolean hasSpilled;

    /** What was counted on threads without a clock. */
    long unseen;

    /** How much of its clock is the weight of divisions. */
    long surcharge;

    Member(int rank, int ranks) {
      out.writeBytes(Arrays.copyOf("ranksum-events 1\n".getBytes(US_ASCII), 24));
      out.writeBytes(bytes(50).putLong(rank).putLong(ranks).array());
      put(2, 0);
      text("MPI_CHAR");
      put(1, 0, 3, 0, ranks);
      IntStream.range(0, ranks).forEach(this::put);
      put(1);
    }

    Member work(long amount) {
      clock += amount;
      return this;
    }

    Member send(int to, int size) {
      int site = call("MPI_Send");
      put(6, 0, site, 0, 0, to + 2, 2, size, 1);
      return await(site);
    }

    Member receive(int from, boolean isWildcard) {
      int site = call("MPI_Recv");
      out.write(7);
      out.write(isWildcard ? 128 : 0);
      if (isWildcard) {
        out.writeBytes(bytes(8).putLong(from + 1L).array());
      }
      put(site, 0, 0, isWildcard ? 0 : from + 2, 2, 1, 1);
      return await(site);
    }

    /** Returns the request. */
    int startToReceive(int from) {
      put(7, 0, call("MPI_Irecv"), 0, 0, from + 2, 2, 1, 1);
      return operations++;
    }

    Member complete(String function, int... requests) {
      put(12, 1, call(function), function.endsWith("any") ? 3 : 0);
      Arrays.stream(requests).forEach(request -> put(operations - request));
      put(0);
      return this;
    }

    /** Its root is rank 0. */
    Member collective(String function) {
      int site = call(function);
      put(10, 0, site, 0, collectives++, 0, function.equals("MPI_Barrier") ? 1 : 2, 0, 0, 0);
      return await(site);
    }

    void unfollowed(String function, int size) {
      put(18, 0, call(function), size);
    }

    /** Moves what it has logged so far to the end of a file. */
    Path spillInto(Path file) throws IOException {
      Files.write(file, out.toByteArray(), CREATE, hasSpilled ? APPEND : TRUNCATE_EXISTING);
      hasSpilled = true;
      out.reset();
      return file;
    }

    private Member await(int site) {
      operations++;
      put(12, 1, site, 0, 1, 0);
      return this;
    }

    private int call(String function) {
      put(17, 0, clock - logged);
      logged = clock;
      if (!sites.contains(function)) {
        sites.add(function);
        put(1, 0);
        text(function);
        text("app");
        put(sites.size());
      }
      return sites.indexOf(function);
    }

    private void text(String text) {
      put(text.length());
      out.writeBytes(text.getBytes(US_ASCII));
    }

    private void put(long... numbers) {
      for (long number : numbers) {
        long rest = number;
        for (; rest > 127; rest >>= 7) {
          out.write((int) rest | 128);
        }
        out.write((int) rest);
      }
    }

    private static ByteBuffer bytes(int length) {
      return ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
    }
  }

  WrittenJob(int size) {
    ranks = IntStream.range(0, size).mapToObj(rank -> new Member(rank, size)).toList();
  }

  static String stemOf(int rank) {
    return rank + "-7-1.7.";
  }

  Member rank(int number) {
    return ranks.get(number);
  }

  /** The launch that has counted so many of its ranks. */
  LaunchPath write(Path folder, int counted) throws IOException {
    LaunchPath launch = new LaunchPath(LaunchPath.NO_TEAMS);
    for (int number = 0; number < counted; number++) {
      Member rank = rank(number);
      rank.put(16, 0, 0, rank.call("MPI_Finalize"), 0);
      String name = stemOf(number);
      Path events = rank.spillInto(folder.resolve(name + "events"));
      Path clock =
          Files.writeString(
              folder.resolve(name + "path"),
              "start 0\nend " + rank.clock + "\nsurcharge " + rank.surcharge + "\n");
      launch.add(
          new StartedProgram(
              new ProgramRecord(List.of("rank " + number, "kind program", "program app")),
              List.of(new Source(events, name + "events"), new Source(clock, name + "path"))),
          rank.clock - rank.surcharge + rank.unseen,
          0,
          false);
    }
    return launch;
  }

  WrittenJob play(Path folder, int counted) throws IOException {
    write(folder, counted).sendTo(this, "application", "");
    return this;
  }

  WrittenJob play(Path folder) throws IOException {
    return play(folder, ranks.size());
  }

  @Override
  public Channel channel(String region, Labels labels, Measure measure) {
    return (rank, thread, value, resolution) -> length = value;
  }

  @Override
  public void locate(Located located) {
    path = located.path();
  }

  @Override
  public void note(String text) {
    notes.add(text);
  }
}
