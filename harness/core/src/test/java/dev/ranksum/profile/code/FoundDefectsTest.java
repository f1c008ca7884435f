package dev.ranksum.profile.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.profile.code.DefectReport.OnRanks;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FoundDefectsTest {
  private static FoundDefects found(DefectReport.Part... sentences) {
    return new FoundDefects(
        Stream.of(sentences).map(one -> new DefectReport("k", List.of(one), Set.of(), 1)).toList(),
        Map.of(
            "m.c",
            new Located.SourceFile("m.c", List.of("f(a,", "z);", "g(b,", "z);", "h();", "i();"))));
  }

  private static Place in(String function, int line) {
    return Place.inSource(function, "m.c", line);
  }

  @Test
  void statementsThatEndAlikeAreTwoDefects() {
    assertThat(found(DefectReport.at(in("f", 2)), DefectReport.at(in("f", 4))).byKey()).hasSize(2);
  }

  @Test
  void aFurtherCallerCountsAndARecursionDoesNot() {
    FoundDefects found =
        found(
            DefectReport.at(in("f", 1), in("main", 5)),
            DefectReport.at(in("f", 1), in("g", 3), in("f", 2), in("f", 4), in("main", 5)),
            DefectReport.at(in("f", 1), in("main", 6)));

    assertThat(found.byKey().keySet())
        .isEqualTo(found(DefectReport.at(in("main", 1))).byKey().keySet());
    assertThat(found.byKey().values().iterator().next().defects())
        .extracting("sentence")
        .containsExactly("m.c:1 (2 times); called from m.c:5", "m.c:1; called from m.c:6");
  }

  @Test
  void aListingTellsALineOnce() {
    List<OnRanks> copies =
        List.of(
            new OnRanks(DefectReport.at(new Place("m", 16, "f", "f", "m.c", 5)), Set.of(0)),
            new OnRanks(DefectReport.at(new Place("m", 32, "f", "f", "m.c", 5)), Set.of(0, 1)));

    assertThat(found(new DefectReport.Listing("one at ", "several at ", copies)).sentences())
        .containsExactly("k: one at m.c:5 on ranks 0-1");
  }
}
