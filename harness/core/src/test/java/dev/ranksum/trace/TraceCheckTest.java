package dev.ranksum.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.input.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TraceCheckTest {
  private static List<String> faults(String text) throws IOException {
    Path file = Files.writeString(Files.createTempFile("trace", ".txt"), text);
    try {
      return TraceCheck.of(Trace.open(List.of(new Source(file, "t")), 0), action -> {}).faults();
    } finally {
      Files.delete(file);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      0 barrier; 1 bcast                     | t:2: rank 1: bcast has 0 arguments
      0 barrier; 1 barrier; 1 send 2 0 1 0   | t:3: rank 1: the peer 2 is out of range
      0 bcast 1 2; 1 compute 1               | t:1: rank 0: the root 2 is out of range
      0 send 1 5 1 0; 1 compute 1            | t:1: rank 0: 1 unmatched send to rank 1 with tag 5
      0 compute 1; 1 irecv 0 5 1 0           | t:2: rank 1: 1 unmatched receive from rank 0
      0 barrier; 1 allreduce 1 0             | t:2: rank 1: its collective number 1 is allreduce of 1, but rank 0 has barrier
      0 bcast 1 0; 1 bcast 1 1               | is bcast of 1 with root 1, but rank 0 has bcast of 1 with root 0
      0 barrier; 1 compute 1                 | t:2: rank 1: it ends after 0 collectives
      0 compute 1; 1 barier                  | t:2: rank 1: the action "barier" is unknown
      0 compute 1; 1 compute x               | t:2: rank 1:
      """)
  void eachFaultHasItsFileLineAndRank(String lines, String fault) throws IOException {
    assertThat(faults(lines.replace("; ", "\n"))).singleElement().asString().contains(fault);
  }

  @Property(seed = "1")
  void messagesMatchInAnyOrderUntilOneIsLost(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    List<String> lines = new ArrayList<>();
    boolean anySource = random.nextBoolean();
    for (int i = 0; i < 20; i++) {
      int from = random.nextInt(3);
      int to = random.nextInt(3);
      int tag = random.nextInt(3);
      lines.add(from + " isend " + to + " " + tag + " 1 0");
      lines.add(to + " irecv " + (anySource ? -555 : from) + " " + tag + " 1 0");
    }
    Collections.shuffle(lines, random);
    String start = "0 barrier\n1 barrier\n2 barrier\n";
    assertThat(faults(start + String.join("\n", lines))).isEmpty();
    assertThat(faults(start + String.join("\n", lines.subList(1, lines.size()))))
        .singleElement()
        .asString()
        .contains("1 unmatched");
  }
}
