package dev.ranksum.launch.container;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.Project;
import dev.ranksum.model.spec.Case;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ImageTagTest {
  private static String tag(String sourceRoot, String containerfile) {
    Path root = Path.of(sourceRoot);
    return ContainerEngine.tag(
        new Case.Image(null, root.resolve(containerfile), Map.of(), ""),
        root,
        new Project(Path.of("/heat")));
  }

  @Test
  void theBasesImageHasOneTagOfItsOwnInEveryRun() {
    assertThat(tag("/heat/reports/runs/1/revisions/abc", "Containerfile"))
        .isEqualTo(tag("/heat/reports/runs/2/revisions/def", "Containerfile"))
        .isNotEqualTo(tag("/heat/reports/runs/1/revisions/abc", "gpu/Containerfile"))
        .isNotEqualTo(tag("/heat", "Containerfile"));
  }
}
