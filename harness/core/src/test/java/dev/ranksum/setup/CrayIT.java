package dev.ranksum.setup;

import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import dev.ranksum.text.Resource;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** MPICH behind Cray's names, on a PATH that has no other MPI and no scheduler. */
class CrayIT {
  @TempDir Path folder;

  private Sandbox.Result ranksum(Sandbox project, String command) throws Exception {
    ProcessBuilder process = project.process(List.of(), command);
    process.environment().remove("MPICC");
    process.environment().put("CRAYPE_VERSION", "2.7.30");
    process.environment().put("PATH", folder.resolve("bin").toString());
    process.environment().put("DOCKER_HOST", "unix://" + folder.resolve("no-socket"));
    return Sandbox.finish(process);
  }

  @Test
  void initDoctorAndTheProbeTakeCcAndPals() throws Exception {
    Tools.require("make");
    Sandbox system = new Sandbox(folder);
    system.write("bin/cc", "#!/bin/sh\nexec " + Tools.require("mpicc.mpich") + " \"$@\"\n");
    system.write(
        "bin/mpiexec",
        "#!/bin/sh\n[ \"$1\" != --version ] || exec echo mpiexec version 1.8.0\nexec "
            + Tools.require("mpiexec.mpich")
            + " \"$@\"\n");
    system.shell(
        "chmod +x bin/* && find /usr/bin -mindepth 1 ! -name cc ! -name 'mpi*' ! -name sinfo"
            + " ! -name 'q*' -exec ln -s -t bin {} +");
    Sandbox project = new Sandbox(folder.resolve("project"));
    project.write("ranks.c", Resource.text(Doctor.class, "ranks.c"));
    project.write("Makefile", "# An MPI program\nranks:\n\tcc -o ranks ranks.c\n");

    ranksum(project, "doctor").expect(OK, "Cray's MPI compiles", "PALS 1.8.0");
    ranksum(project, "init").expect(OK, "It runs ranks");
    project.replace("ranksum.yaml", "defaults:", "defaults:\n  repetitions: 1");
    ranksum(project, "run").expect(OK, "1 new");
    assertThat(project.result("starter[ranks=2]").findValue("testbed").asText())
        .endsWith("-local-pals1");
  }

  /** JUnit would warn of each link. */
  @AfterEach
  void removeLinks() throws Exception {
    new Sandbox(folder).shell("rm -rf bin");
  }
}
