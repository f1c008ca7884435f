package dev.ranksum.instrument.work;

import dev.ranksum.input.Source;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Format;
import dev.ranksum.text.Glob;
import java.io.Reader;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Callgrind's files, from a launch of the user's own. Each process is a rank, in the order of the
 * files' names.
 */
final class CallgrindFormat implements Format {
  @Override
  public String name() {
    return "callgrind";
  }

  @Override
  public boolean hasTimings() {
    return false;
  }

  @Override
  public List<Glob> usualFiles() {
    return List.of(new Glob("**/callgrind.out*"));
  }

  @Override
  public boolean isMarkedBy(String line) {
    return line.startsWith("# callgrind format") || line.startsWith("creator: callgrind-");
  }

  @Override
  public Reader configure(Settings settings) {
    return (sources, sink) -> {
      CostsByPlace costs = new CostsByPlace();
      Map<String, Integer> ranks = new HashMap<>();
      for (Source source : sources) {
        // With --separate-threads, the file without a thread's number stays empty.
        if (Files.size(source.path()) == 0
            && sources.stream().anyMatch(other -> other.name().startsWith(source.name() + "-"))) {
          continue;
        }
        CallgrindFile.Summary file = CallgrindFile.read(source, costs);
        file.otherEvents().forEach(event -> sink.leftOut("the event " + event));
        // Processes on different nodes can have one id, and then differ in more than the numbers of
        // a part and a thread.
        String process =
            file.process().isEmpty()
                ? source.name()
                : file.process()
                    + " "
                    + source
                        .name()
                        .replaceFirst(
                            "(?<=\\."
                                + Pattern.quote(file.process())
                                + ")(\\.\\d+)?(-\\d+)?$|-\\d\\d$",
                            "");
        costs.addProcess(ranks.computeIfAbsent(process, unused -> ranks.size()), file);
      }
      costs.sendTo(sink, null);
    };
  }
}
