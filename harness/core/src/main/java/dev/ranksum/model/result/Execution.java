package dev.ranksum.model.result;

import dev.ranksum.model.baseline.Provenance;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Where and how a case ran.
 *
 * @param file the scenario's file, relative to the project's root
 * @param was the former names of the scenario
 * @param inputs a hash of the files and commands that it was built from; null if it has no timings,
 *     or is in no repository
 * @param ran what its timings were measured with; unknown if it gates none
 * @param versions those of the instruments that measured it and have one, by name
 * @param borrowed what the base took from this one
 * @param failedBase the base, if it could not be built or run
 * @param unheld whether a gate was held to nothing, since the base could not serve
 * @param baseAccepted the allowances in the base's baseline: for each metric's name, the run that
 *     was approved
 * @param disturbed the positions of the samples that other work disturbed
 * @param leftOut for each format, a sentence on what its reader recognised and does not read
 * @param log the file with its output, relative to the report; null if it printed nothing
 * @param output the end of that log
 * @param retried how each launch failed that was tried again. A case with any is flaky
 * @param knownFailure the scenario's reason, if the case has failed as the scenario says it will
 */
public record Execution(
    String file,
    List<String> was,
    String description,
    @Nullable String testbed,
    Map<String, String> tools,
    @Nullable String command,
    @Nullable String inputs,
    Provenance ran,
    Map<String, Integer> versions,
    List<String> borrowed,
    @Nullable String failedBase,
    boolean unheld,
    Map<String, String> baseAccepted,
    List<Integer> disturbed,
    List<String> leftOut,
    double seconds,
    @Nullable String log,
    String output,
    List<String> retried,
    @Nullable String knownFailure) {
  /** The folder of a report that holds the logs. */
  public static final String LOGS = "logs";

  public Execution {
    tools = Collections.unmodifiableMap(new TreeMap<>(tools));
  }

  public static Execution none(String file, String description) {
    return new Execution(
        file,
        List.of(),
        description,
        null,
        Map.of(),
        null,
        null,
        Provenance.UNKNOWN,
        Map.of(),
        List.of(),
        null,
        false,
        Map.of(),
        List.of(),
        List.of(),
        0,
        null,
        "",
        List.of(),
        null);
  }
}
