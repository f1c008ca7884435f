package dev.ranksum.launch.keep;

import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Tools;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kept builds in the runtimes that need a service. */
class KeptBuildIT {
  /** The tests' image has no make. The last line shows how many objects ccache has given. */
  private static final String BUILD =
      "cc -c {{ source_dir }}/main.c && cc -c {{ source_dir }}/part.c && cc -o app main.o part.o"
          + " && tar -cf sources.tar -C {{ source_dir }} main.c && ccache --print-stats | grep preprocessed_cache_hit";

  @TempDir Path folder;

  @Test
  void inAContainer() throws Exception {
    keeps("runtime: container, image: " + Tools.requireImage());
  }

  @Test
  void underApptainer() throws Exception {
    keeps("runtime: apptainer, image: " + Tools.requireApptainerImage());
  }

  @Test
  void onALoginNode() throws Exception {
    Tools.requireSlurm();
    keeps("runtime: slurm");
  }

  private void keeps(String defaults) throws Exception {
    KeptProject project = new KeptProject(folder, BUILD, defaults);
    project.files.git("init");
    project.files.commit();
    project.run(111, "afresh").run(111, KeptProject.REUSED);
    project.files.replace("part.h", "1", "2");
    project.run(112, "afresh: part.h has changed", "preprocessed_cache_hit\t1");
    project.files.ranksum("run", "--against", "HEAD").expect(REGRESSED, "111 -> 112");
    project.files.ranksum("run", "--against", "HEAD").expect(REGRESSED, "111 -> 112");
    assertThat(project.log()).contains(KeptProject.REUSED).doesNotContain("afresh");
  }
}
