package dev.ranksum.cli;

import dev.ranksum.cli.option.FormatOptions;
import dev.ranksum.cli.terminal.CsvSink;
import dev.ranksum.cli.terminal.FieldPrinter;
import dev.ranksum.cli.terminal.ProfilePrinter;
import dev.ranksum.collect.StoredProfile;
import dev.ranksum.model.ExitCode;
import dev.ranksum.profile.reduce.Sample;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Print a profile, or a summary of fields.",
    footer = {
      "  ranksum show tau-profiles/",
      "  ranksum show tau-profiles/ --csv > profile.csv",
      "  ranksum show run.log --format regex --set 'pattern=took (?<value>\\S+) s'"
    })
final class ShowCommand extends Subcommand {
  @Parameters(
      paramLabel = "PATH",
      arity = "1..*",
      description = "The files of one launch, or their folder.")
  private List<Path> paths = List.of();

  @Mixin FormatOptions format;

  @Option(names = "--csv", description = "Print every measurement, in base units.")
  private boolean csv;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "How many rows to print for each measure. Default: ${DEFAULT-VALUE}.")
  private int top = 25;

  @Override
  ExitCode run() throws IOException {
    StoredProfile profile = StoredProfile.open(resolve(paths), format, ranksum.project());
    // Also before --csv, so that a damaged profile prints no rows at all.
    Sample sample = profile.sample();
    if (csv) {
      try (CsvSink sink = new CsvSink(terminal().raw())) {
        profile.collector().read(profile.sources(), sink);
      }
    } else if (!sample.fields().isEmpty()) {
      new FieldPrinter(terminal(), Math.max(1, top)).print(sample.fields().values());
    } else {
      new ProfilePrinter(terminal(), Math.max(1, top)).print(sample, profile.sources().size());
    }
    sample.notes().forEach(note -> terminal().error("note: " + note));
    return ExitCode.OK;
  }
}
