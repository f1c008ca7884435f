package dev.ranksum.cli;

import dev.ranksum.bisect.Bisection;
import dev.ranksum.bisect.start.Request;
import dev.ranksum.cli.option.TableOptions;
import dev.ranksum.cli.terminal.BisectPrinter;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.InputException;
import dev.ranksum.run.plan.OptionTable;
import dev.ranksum.run.plan.OptionValues;
import dev.ranksum.text.Glob;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Find the commit that made a case worse. The work tree stays as it is.",
    exitCodeList = {
      "0:the first bad commit was found",
      "1:the loss lies in a range of commits, or is not committed",
      "2:bad usage or input, or the two ends do not differ",
      "3:an end cannot be measured, or the noise is too great"
    },
    footer = {
      "  ranksum bisect                    the last run's worst finding, since its baseline",
      "  ranksum bisect 'heat[ranks=4]' --good v1.2",
      "  ranksum bisect heat --good v1.2 --bad v1.3 --metric MPI_Allreduce/calls"
    })
final class BisectCommand extends Subcommand {
  @Parameters(
      paramLabel = "CASE",
      arity = "0..1",
      description = "A case, a scenario or a glob. Default: that of the last run's worst finding.")
  private @Nullable String cases;

  @Option(
      names = "--good",
      paramLabel = "REF",
      description = "A commit without the loss. Default: that of the finding's baseline.")
  private @Nullable String good;

  @Option(
      names = "--bad",
      paramLabel = "REF",
      description = "A commit with the loss. Default: HEAD.")
  private @Nullable String bad;

  @Option(
      names = "--metric",
      paramLabel = "GLOB",
      description = "REGION/MEASURE, or one of the two, gated or not. Default: the worst finding.")
  private @Nullable String metric;

  @Option(
      names = "--output",
      paramLabel = "DIR",
      description = "The folder for the report. Default: reports/bisect.")
  private @Nullable Path output;

  @Option(names = "--restart", description = "Forget what an interrupted bisection has measured.")
  private boolean restart;

  @Mixin TableOptions.Selection selection;

  @Override
  ExitCode run() throws IOException {
    OptionValues values = selection.values();
    if (cases != null && !values.texts(OptionTable.FILTER).isEmpty()) {
      throw new InputException("CASE and --filter both choose the case. Give one of them.");
    }
    Request request =
        new Request(
            ranksum.project(),
            Optional.ofNullable(cases)
                .map(Glob::new)
                .map(List::of)
                .orElse(values.all(OptionTable.FILTER)),
            Optional.ofNullable(metric).map(Glob::new),
            Optional.ofNullable(good),
            Optional.ofNullable(bad),
            values,
            Optional.ofNullable(output),
            restart);
    BisectPrinter printer = new BisectPrinter(terminal());
    Optional<Bisection.Concluded> end = new Bisection(request, printer).run();
    end.ifPresent(found -> printer.print(found.conclusion(), found.page()));
    return end.map(found -> found.conclusion().outcome().exitCode()).orElse(ExitCode.FAILED);
  }
}
