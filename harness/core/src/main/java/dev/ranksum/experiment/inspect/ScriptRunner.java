package dev.ranksum.experiment.inspect;

import java.io.IOException;

/** Runs a script in a side's work folder, after its setup. */
public interface ScriptRunner {
  /** What it prints, however it ends. */
  String output(String script) throws IOException;
}
