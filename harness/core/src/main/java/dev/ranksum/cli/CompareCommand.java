package dev.ranksum.cli;

import dev.ranksum.cli.option.FormatOptions;
import dev.ranksum.cli.option.TableOptions;
import dev.ranksum.cli.terminal.Progress;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.field.Field;
import dev.ranksum.model.field.Norm;
import dev.ranksum.model.metric.Band;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.spec.Tolerance;
import dev.ranksum.run.ProfileComparison;
import dev.ranksum.run.plan.OptionValues;
import dev.ranksum.text.Glob;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Judge profiles or fields that already exist, and write the reports.",
    footer = {
      "  ranksum compare before/ after/",
      "  ranksum compare a.nc b.nc --band 0.01%% --absolute 1e-12 --ignore wall_time",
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
      description =
          "The tolerance for timings, and for the cells of fields. Default: 5%%, and 1e-10%%.")
  private @Nullable String band;

  @Option(
      names = "--absolute",
      paramLabel = "AMOUNT",
      description = "A result or a cell may also move by this much.")
  private @Nullable String absolute;

  @Option(
      names = "--norm",
      paramLabel = "NAME",
      description =
          "What a field's band is a share of: cell, l1, l2, or max for its largest value. Default: cell.")
  private @Nullable String norm;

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
    return new ProfileComparison(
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
    Double share =
        band == null
            ? null
            : Band.parsePercent(band)
                .orElseThrow(
                    () ->
                        new InputException(
                            "--band must be a percentage with its sign, such as 10%."));
    Tolerance.Amount amount =
        absolute == null
            ? null
            : Tolerance.Amount.parse(absolute)
                .filter(parsed -> parsed.value() >= 0)
                .orElseThrow(
                    () ->
                        new InputException("--absolute must be a positive number, such as 1e-9."));
    Norm chosen =
        norm == null
            ? null
            : Stream.of(Norm.values())
                .filter(one -> one.toString().equalsIgnoreCase(norm))
                .findFirst()
                .orElseThrow(() -> new InputException("--norm must be cell, l1, l2 or max."));
    return List.of(
        new Tolerance("--band", all(null, Kind.TIMED), share, null, null, null, Set.of()),
        new Tolerance(
            "--norm", all(new Glob(Field.NAME), Kind.RESULT), share, null, chosen, null, Set.of()),
        new Tolerance("--absolute", all(null, Kind.RESULT), null, amount, null, null, Set.of()));
  }

  private static Tolerance.Selector all(@Nullable Glob measure, Kind kind) {
    return new Tolerance.Selector(null, null, measure, kind, Map.of());
  }
}
