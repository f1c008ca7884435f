package dev.ranksum.launch.keep;

import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Tools;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kept builds in the runtimes that need a service. */
class KeptBuildIT {
  /** The tests' image has no make. It links through a symbolic link, which must be kept too. */
  private static final String BUILD =
      "for s in main part; do [ ! {{ source_dir }}/$s.c -nt $s.o ] || { echo cc -c {{ source_dir }}/$s.c; cc -c {{ source_dir }}/$s.c; }; done;"
          + " [ -L link.o ] || ln -s part.o link.o; cc -o app main.o link.o";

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
    project.files.shell("touch -d 2001-01-01 *.c");
    project.files.git("init");
    project.files.commit();
    project.run(111, "afresh");
    project.files.replace("part.c", "10", "20");
    assertThat(project.run(121, "changes in part.c").compiled()).containsExactly("part.c");
    project.files.replace("part.h", "1", "2");
    project.run(122, "afresh: part.h has changed");
    project.files.ranksum("run", "--against", "HEAD").expect(REGRESSED, "111 -> 122");
    project.files.git("checkout", "part.h");
    project.files.commit();
    project.files.ranksum("run", "--against", "HEAD").expect(OK);
    assertThat(project.log())
        .containsPattern("of \\w+ goes on in its kept folder, with changes in part.c");
  }
}
