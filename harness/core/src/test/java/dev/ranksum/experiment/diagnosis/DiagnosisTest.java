package dev.ranksum.experiment.diagnosis;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.Location;
import dev.ranksum.profile.code.Place;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class DiagnosisTest {
  /** An address of the program is its line. */
  private static Map<Place, Frame> frames(Map<Place, Double> weights) {
    return weights.keySet().stream()
        .collect(
            toMap(
                place -> place,
                place ->
                    new Frame(
                        new Place(place.object(), 0, "f", "f", "/b/a.c", (int) place.address()),
                        Optional.of("src/a.c"))));
  }

  /** Each text follows the words "rank R of N at". */
  private static Diagnosis of(int ranks, IntFunction<String> texts) {
    List<RankRecord> records =
        IntStream.range(0, ranks)
            .mapToObj(
                rank ->
                    RankRecord.parse(
                        "1", "rank %d of %d at %s".formatted(rank, ranks, texts.apply(rank))))
            .flatMap(Optional::stream)
            .toList();
    return new Diagnosis(records, Map.of(), DiagnosisTest::frames);
  }

  private static String at(int line) {
    return "frame 5 /usr/lib/libmpi.so\nframe 6 /x/libranksum-gate.so\nframe %x /b/app\n"
        .formatted(line);
  }

  private static String receives(int from, int tag, int line) {
    return "1 deadlock\nwaits MPI_Recv\nfor - from %d %d -\n".formatted(from, tag) + at(line);
  }

  @Test
  void theOddRankOfManyComesFirstAndIsBlamed() throws IOException {
    Diagnosis ranks =
        of(
            1024,
            rank ->
                rank == 700 ? receives(0, 7, 11) : "1 deadlock\nwaits MPI_Allreduce\n" + at(41));
    assertThat(ranks.clause())
        .hasValue(
            "rank 700 waits in MPI_Recv from 0, tag 7, at a.c:11; ranks 0-699, 701-1023 wait in MPI_Allreduce at a.c:41");
    assertThat(ranks.place()).hasValue(new Location("src/a.c", 11));
    assertThat(ranks.stacks()).hasSize(4);
  }

  @Test
  void anOddTagInOnePlaceStandsOutAndNeighboursDoNot() throws IOException {
    assertThat(of(1024, rank -> receives((rank + 1) % 1024, rank == 5 ? 8 : 7, 11)).clause())
        .hasValue(
            "rank 5 waits in MPI_Recv from 6, tag 8, at a.c:11; ranks 0-4, 6-1023 wait in MPI_Recv at a.c:11"
                + " (such as rank 0 from 1, tag 7; rank 1 from 2, tag 7)");
  }

  @Property(seed = "25", tries = 30)
  void theSentenceStaysShortWhereverTheRanksAre(
      @ForAll @IntRange(min = 1, max = 1024) int places,
      @ForAll @IntRange(min = 1, max = 1024) int tags)
      throws IOException {
    assertThat(of(1024, rank -> receives(0, rank % tags, 1 + rank % places)).clause().orElseThrow())
        .hasSizeLessThan(1200);
  }

  @Test
  void theRankThatFailedFirstIsNamed() throws IOException {
    Diagnosis ranks = of(3, rank -> rank == 2 ? "5 SIGFPE 8\n" + at(9) : "6 abort 1\n" + at(3));
    assertThat(ranks.clause()).hasValue("rank 2 got SIGFPE (arithmetic fault) at a.c:9 in f");
    assertThat(ranks.isCrash()).hasValue(true);
  }

  @Test
  void moreTimeCannotHelpOnlyIfEveryRankIsKnownToBeHeldUp() throws IOException {
    String polls = "1 late\npolls MPI_Test\n" + at(3);
    assertThat(of(2, rank -> polls).showsAStandstill()).isTrue();
    assertThat(of(2, rank -> rank == 0 ? polls : "1 late\ncomputes\n").showsAStandstill())
        .isFalse();
    Diagnosis silent = of(2, rank -> rank == 0 ? polls : "");
    assertThat(silent.showsAStandstill()).isFalse();
    assertThat(silent.clause())
        .hasValue("rank 0 polls with MPI_Test at a.c:3; rank 1 did not answer");
  }

  @Property(seed = "25", tries = 200)
  void aRecordThatIsCutShortNeverNamesAnotherLine(@ForAll @IntRange(max = 130) int length)
      throws IOException {
    String whole = receives(0, 7, 300);
    Diagnosis ranks = of(1, rank -> whole.substring(0, Math.min(length, whole.length())));
    assertThat(ranks.place()).isIn(Optional.empty(), Optional.of(new Location("src/a.c", 300)));
  }
}
