package dev.ranksum.cli;

import dev.ranksum.cli.option.FormatOptions;
import dev.ranksum.cli.option.TableOptions;
import dev.ranksum.cli.terminal.Progress;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.metric.Band;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.spec.Tolerance;
import dev.ranksum.run.Comparison;
import dev.ranksum.run.plan.OptionValues;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Judge profiles that already exist, and write the reports.",
    footer = {
      "  ranksum compare before/ after/",
      "  ranksum compare --old a1 --old a2 --old a3 --new b1 --new b2 --new b3 --band 10%%"
    })
final class CompareCommand extends Subcommand {
  @Parameters(
      paramLabel = "OLD NEW",
      arity = "0..2",
      description = "A file or a folder for each side.")
  private List<Path> both = List.of();

  @Option(
      names = "--old",
      paramLabel = "PATH",
      arity = "1..*",
      description = "One repetition of the old side; timings need several.")
  private List<Path> before = List.of();

  @Option(
      names = "--new",
      paramLabel = "PATH",
      arity = "1..*",
      description = "One repetition of the new side.")
  private List<Path> after = List.of();

  @Option(
      names = "--band",
      paramLabel = "PERCENT",
      description = "The tolerance for timings. Default: 5%%.")
  private @Nullable String band;

  @Mixin FormatOptions format;
  @Mixin TableOptions.Judging judging;

  @Override
  ExitCode run() throws IOException {
    OptionValues values = judging.values();
    List<Path> oldSide = Stream.concat(both.stream().limit(1), before.stream()).toList();
    List<Path> newSide = Stream.concat(both.stream().skip(1), after.stream()).toList();
    if (oldSide.isEmpty() || newSide.isEmpty() || both.size() == 1) {
      throw new InputException("compare needs two sides: OLD NEW, or --old and --new.");
    }
    Project project = ranksum.project();
    return new Comparison(
            project,
            resolve(oldSide),
            resolve(newSide),
            format,
            tolerances(),
            values.gating(),
            values.destination(project))
        .run(new Progress(terminal(), ranksum.nextCommand()))
        .exitCode();
  }

  private List<Tolerance> tolerances() {
    if (band == null) {
      return List.of();
    }
    double share =
        Band.parsePercent(band)
            .orElseThrow(
                () ->
                    new InputException("--band must be a percentage with its sign, such as 10%."));
    return List.of(
        new Tolerance(
            "--band",
            new Tolerance.Selector(null, null, null, Kind.TIMED, Map.of()),
            share,
            null,
            null,
            false));
  }
}
