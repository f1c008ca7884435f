package dev.ranksum.profile.format.timing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.chart.code.FlameGraph;
import dev.ranksum.chart.code.TimeTree;
import dev.ranksum.profile.format.cube.CubeFiles;
import dev.ranksum.report.ResultsFile;
import dev.ranksum.testing.Rows;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToIntBiFunction;
import java.util.function.UnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Writes random call trees as each profiler would, and reads them back. */
class CallPathPropertiesTest {
  /** Whole seconds of each path's own, by rank. Every path follows its caller. */
  private record Tree(List<String> paths, int ranks, ToIntBiFunction<String, Integer> own) {
    static Tree random(long seed) {
      Random random = new Random(seed);
      List<String> paths = new ArrayList<>(List.of("main"));
      for (int i = random.nextInt(12); i > 0; i--) {
        paths.add(paths.get(random.nextInt(paths.size())) + "/step " + i);
      }
      return new Tree(
          paths,
          1 + random.nextInt(4),
          (path, rank) -> 1 + new Random(seed + path.hashCode() + rank).nextInt(90));
    }

    int inclusive(String path, int rank) {
      return paths.stream()
          .filter(one -> (one + "/").startsWith(path + "/"))
          .mapToInt(one -> own.applyAsInt(one, rank))
          .sum();
    }

    int callerOf(String path) {
      return paths.indexOf(path.substring(0, Math.max(0, path.lastIndexOf('/'))));
    }

    void assertIsIn(Rows rows, UnaryOperator<String> region) {
      for (String path : paths) {
        for (int rank = 0; rank < ranks; rank++) {
          String key = region.apply(path) + "||" + rank;
          assertThat(rows.get(key + "|time")).as(key).isEqualTo(own.applyAsInt(path, rank));
          assertThat(rows.get(key + "|time_inclusive")).as(key).isEqualTo(inclusive(path, rank));
        }
      }
    }
  }

  private static String name(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  @Property(seed = "1", tries = 60)
  void cube(@ForAll long seed, @ForAll boolean bigEndian, @ForAll boolean packed)
      throws IOException {
    Tree tree = Tree.random(seed);
    Path file = Files.createTempFile("profile", ".bin");
    try {
      new CubeFiles(tree.paths(), tree.ranks(), 1)
          .in(bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN, packed)
          .write(Files.newOutputStream(file), tree.own()::applyAsInt, tree::inclusive);
      Rows rows = Rows.read(file);
      tree.assertIsIn(rows, UnaryOperator.identity());
      for (String path : tree.paths()) {
        assertThat(rows.get(path + "||0|calls")).isEqualTo(tree.own().applyAsInt(path, 0));
      }
    } finally {
      Files.delete(file);
    }
  }

  @Property(seed = "2", tries = 60)
  void cali(@ForAll long seed) throws IOException {
    Tree tree = Tree.random(seed);
    tree.assertIsIn(Rows.of(cali(tree)), UnaryOperator.identity());
  }

  /** Each path's time comes in two rows, as in a time series. */
  private static String cali(Tree tree) {
    StringBuilder text =
        new StringBuilder(
            """
            __rec=node,id=20,attr=10,data=276,parent=3
            __rec=node,id=21,attr=8,data=region,parent=20
            __rec=node,id=22,attr=8,data=mpi.rank,parent=1
            __rec=node,id=23,attr=8,data=sum#time.duration.ns,parent=5
            """);
    for (String path : tree.paths()) {
      int id = 100 + tree.paths().indexOf(path);
      text.append("__rec=node,id=" + id + ",attr=21,data=" + name(path));
      text.append(id == 100 ? "\n" : ",parent=" + (100 + tree.callerOf(path)) + "\n");
      for (int rank = 0; rank < tree.ranks(); rank++) {
        long half = 500_000_000L * tree.own().applyAsInt(path, rank);
        text.append(
            ("__rec=ctx,ref=" + id + ",attr=22=23,data=" + rank + "=" + half + "\n").repeat(2));
      }
    }
    return text + "__rec=globals\n";
  }

  @Property(seed = "3", tries = 60)
  void jsonSplitInMicroseconds(@ForAll long seed) throws IOException {
    Tree tree = Tree.random(seed);
    List<String> data = new ArrayList<>();
    List<String> nodes = new ArrayList<>();
    for (String path : tree.paths()) {
      for (int rank = 0; rank < tree.ranks(); rank++) {
        data.add(List.of(tree.inclusive(path, rank) + "000000", rank, nodes.size()).toString());
      }
      String parent = nodes.isEmpty() ? "" : ", \"parent\": " + tree.callerOf(path);
      nodes.add("{\"label\": \"" + name(path) + "\"" + parent + "}");
    }
    String json =
        """
        {"data": %s, "columns": ["inclusive#sum#time.duration", "mpi.rank", "path"],
         "column_metadata": [{"is_value": true}, {"is_value": true}, {"is_value": false}],
         "nodes": %s}
        """
            .formatted(data, nodes);
    tree.assertIsIn(Rows.of(json), UnaryOperator.identity());
    assertThat(Rows.of(json, "unit=ms").get("main||0|time_inclusive"))
        .isEqualTo(1000.0 * tree.inclusive("main", 0));
  }

  @Property(seed = "4", tries = 60)
  void gptlWithAllProcessesInOneFile(@ForAll long seed) throws IOException {
    Tree tree = Tree.random(seed);
    List<String> depthFirst =
        tree.paths().stream().sorted(Comparator.comparing(path -> path + "/")).toList();
    StringBuilder text = new StringBuilder();
    for (int rank = 0; rank < tree.ranks(); rank++) {
      text.append("************ PROCESS " + rank + " ( " + rank + ") ************\n");
      text.append("Stats for thread 0:\n      Called  Recurse     Wall\n");
      for (String path : depthFirst) {
        text.append("  ".repeat(path.split("/", -1).length));
        text.append(name(path) + "   1   -   " + tree.inclusive(path, rank) + ".000\n");
      }
      text.append("Total calls  = " + depthFirst.size() + "\n");
    }
    tree.assertIsIn(Rows.of(text.toString()), CallPathPropertiesTest::name);
  }

  @Test
  void aSlowerPathIsNamedAndMarkedInTheFlameGraph(@TempDir Path folder) throws IOException {
    Sandbox project = new Sandbox(folder);
    List<String> paths = List.of("main", "main/halo", "main/halo/pack", "main/halo/MPI_Wait");
    Map<String, Integer> slowRanks = Map.of("main/halo/pack", 1, "main/halo/MPI_Wait", 0);
    List<String> arguments = new ArrayList<>(List.of("compare"));
    for (int launch = 0; launch < 6; launch++) {
      project.write("old" + launch, cali(new Tree(paths, 2, (path, rank) -> 10)));
      project.write(
          "new" + launch,
          cali(new Tree(paths, 2, (path, rank) -> rank.equals(slowRanks.get(path)) ? 40 : 10)));
      arguments.addAll(List.of("--old", "old" + launch, "--new", "new" + launch));
    }
    project.ranksum(arguments.toArray(String[]::new)).expectStatus(1, "main/halo/pack time");
    assertThat(project.results().toString())
        .contains("waiting for rank 1, which is slower in main/halo/pack");

    FlameGraph flame =
        TimeTree.of(ResultsFile.read(folder.resolve("reports/latest")).cases().get(0))
            .orElseThrow();
    assertThat(flame.boxes())
        .extracting(FlameGraph.Box::label)
        .containsExactly("main", "halo", "▲ pack", "▲ MPI_Wait");
    assertThat(flame.boxes().get(0).width()).isEqualTo(100);
  }
}
