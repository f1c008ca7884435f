package dev.ranksum.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ranksum.model.spec.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MachineTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      AMD EPYC 7763 64-Core Processor                | max 100000    | mpirun (Open MPI) 5.0.3 Report bugs           | epyc-7763-8c-local-openmpi5
      Intel(R) Xeon(R) Platinum 8370C CPU @ 2.80GHz  | 150000 100000 | HYDRA build details:     Version:    4.0.2    | xeon-platinum-8370c-2c-local-mpich4
      aarch64                                        | max 100000    | mpiexec version 1.8.0 revision 0              | aarch64-8c-local-pals1
      aarch64                                        | max 100000    | something else                                | aarch64-8c-local-mpi
      """)
  void theTestbedNamesTheKindOfMachine(String cpu, String quota, String banner, String testbed) {
    Machine machine =
        Machine.parse(
            "module chatter\nranksum cpu "
                + cpu
                + "\nranksum cores 8\n/sys/fs/cgroup/cpu.max:"
                + quota
                + "\nranksum launcher mpirun\nranksum mpi "
                + banner);
    assertThat(machine.testbed("local")).isEqualTo(testbed);
  }

  @ParameterizedTest
  @CsvSource({
    "0xd0c 0xd0c, -0x41-0xd0c-",
    "0xd4f, -0x41-0xd4f-",
    "0xd0b 0xd05 0xd0b, -0x41-0xd05-0x41-0xd0b-"
  })
  void anArmProcessorIsNamedByItsMakerAndPart(String parts, String name, @TempDir Path folder)
      throws IOException {
    Path cpuinfo =
        Files.writeString(
            folder.resolve("cpuinfo"),
            parts.replaceAll(
                "(\\w+) ?",
                "BogoMIPS\t: 50\nCPU implementer\t: 0x41\nCPU variant\t: 0x3\nCPU part\t: $1\n\n"));
    Process shell =
        new ProcessBuilder("sh", "-c", Machine.CPU_NAME + "cpu_name \"$0\"", cpuinfo.toString())
            .start();
    String cpu = new String(shell.getInputStream().readAllBytes(), UTF_8);
    assertThat(Machine.parse("ranksum cpu " + cpu).testbed("local")).endsWith(name + "1c-local");
  }

  @Test
  void anotherSystemThanLinuxIsRefused() {
    assertThatThrownBy(() -> Machine.parse("ranksum system Darwin"))
        .hasMessageContaining("only on Linux, and this is Darwin");
  }

  @Test
  void aUsersOwnFlagsWin() {
    MpiLauncher openMpi = MpiLauncher.recognise("mpirun", "mpirun (Open MPI) 4.1.4", 2);
    Program.Placement threaded = new Program.Placement(2, null, null, 4);
    assertThat(openMpi.command(threaded, null, "", "./x", List.of("A")))
        .isEqualTo("mpirun --bind-to none -x A -n 2 ./x");
    assertThat(openMpi.command(threaded, "wrap", "-np 2 --bind-to socket", "./x", List.of()))
        .isEqualTo("wrap -np 2 --bind-to socket ./x");
  }

  @Test
  void aQuotaOnTheOwnCgroupCountsAsOneAtTheTopDoes() {
    Machine machine =
        Machine.parse("ranksum cpu x\nranksum cores 64\n/sys/fs/cgroup/ci/cpu.max:150000 100000\n");
    assertThat(machine.tools()).containsEntry("cores", "2");
    assertThat(machine.testbed("local")).isEqualTo("x-2c-local");
  }
}
