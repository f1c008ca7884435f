package dev.ranksum.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TicketTest {
  @TempDir Path folder;

  private Path lock() {
    return folder.resolve(".lock");
  }

  @Test
  void contendersTakeTurns() throws Exception {
    Path count = Files.writeString(folder.resolve("count"), "");
    Callable<Path> addOne =
        () -> {
          Ticket ticket = Ticket.draw(lock(), true).orElseThrow();
          try (ticket) {
            String before = Files.readString(count);
            assertThat(Ticket.draw(lock(), false)).isEmpty();
            return Files.writeString(count, before + "|");
          }
        };
    ExecutorService threads = Executors.newFixedThreadPool(4);
    for (Future<Path> done : threads.invokeAll(Collections.nCopies(12, addOne))) {
      done.get();
    }
    threads.shutdown();
    assertThat(Files.readString(count)).hasSize(12);
    assertThat(Trees.children(folder)).containsExactly(count);
  }

  @Test
  void aDeadProcessOfThisHostHoldsNothing() throws IOException {
    Ticket ticket = Ticket.draw(lock(), false).orElseThrow();
    String name = Trees.children(folder).get(0).getFileName().toString();
    ticket.close();
    long ended = new ProcessBuilder("true").start().onExit().join().pid();
    Files.createFile(
        folder.resolve(name.replace("." + ProcessHandle.current().pid() + ".", "." + ended + ".")));
    Ticket.draw(lock(), false).orElseThrow().close();
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void anotherHostHoldsTheLockUntilItsLeaseEnds() throws IOException {
    Path theirs = Files.createFile(folder.resolve(".lock.elsewhere.999999999.a"));
    assertThat(Ticket.draw(lock(), false)).isEmpty();
    Files.setLastModifiedTime(
        theirs, FileTime.from(Instant.now().minus(Ticket.LEASE.multipliedBy(2))));
    Ticket.draw(lock(), false).orElseThrow().close();
  }
}
