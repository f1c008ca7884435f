package dev.ranksum.cli;

import dev.ranksum.model.ExitCode;
import dev.ranksum.setup.Doctor;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    description = "Say which tools and engines work on this machine.",
    footer = "  ranksum doctor")
final class DoctorCommand extends Subcommand {
  @Override
  ExitCode run() throws IOException {
    terminal()
        .table(
            Doctor.examine(ranksum.project()).stream()
                .map(
                    found ->
                        List.of(found.works() ? "ok" : "missing", found.subject(), found.detail()))
                .toList(),
            3);
    return ExitCode.OK;
  }
}
