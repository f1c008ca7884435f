package dev.ranksum.report;

import dev.ranksum.history.History;
import dev.ranksum.model.result.RunResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** One way to present results. */
interface Report {
  /** The files and folders that it writes. */
  List<String> entries();

  void write(RunResult run, History history, Path folder) throws IOException;
}
