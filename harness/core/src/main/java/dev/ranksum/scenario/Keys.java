package dev.ranksum.scenario;

import dev.ranksum.scenario.yaml.Mapping;
import dev.ranksum.text.Words;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The keys that each part of a scenario or of {@code ranksum.yaml} may have. */
final class Keys {
  static final List<String> SUITES = List.of("ctest", "pytest");
  static final List<String> LAUNCH =
      Stream.concat(Stream.of("mpi", "command", "simulate", "replay"), SUITES.stream()).toList();
  static final List<String> REPLAY = List.of("files", "tick_rate");
  static final List<String> PLATFORM = List.of("hosts", "speed", "bandwidth", "latency");
  static final List<String> PLACEMENT =
      List.of("ranks", "nodes", "ranks_per_node", "cpus_per_rank", "gpus_per_rank");

  /** What a scenario may inherit from a testbed or from the defaults. */
  static final List<String> INHERITED =
      Stream.of(
              LAUNCH,
              PLACEMENT,
              List.of(
                  "description",
                  "tags",
                  "matrix",
                  "inputs",
                  "requires",
                  "build",
                  "build_timeout",
                  "uses",
                  "launcher",
                  "launcher_args",
                  "platform",
                  "hostfile",
                  "simgrid",
                  "tick_rate",
                  "runtime",
                  "image",
                  "containerfile",
                  "build_args",
                  "apptainer_args",
                  "account",
                  "partition",
                  "qos",
                  "parallel_environment",
                  "sbatch_args",
                  "qsub_args",
                  "bsub_args",
                  "flux_args",
                  "exclusive",
                  "time_limit",
                  "queue_timeout",
                  "max_jobs",
                  "jobs",
                  "setup",
                  "env",
                  "warmup",
                  "repetitions",
                  "budget",
                  "false_alarm_rate",
                  "scaling",
                  "predict",
                  "timeout",
                  "after",
                  "checks",
                  "collect",
                  "tolerances",
                  "expect",
                  "exclude",
                  "exit_code",
                  "retries",
                  "skip_if",
                  "known_failure",
                  "count_up_to"))
          .flatMap(List::stream)
          .toList();

  static final List<String> SCENARIO =
      Stream.concat(Stream.of("name", "was", "tests"), INHERITED.stream()).toList();

  /** An entry of {@code tests}. */
  static final List<String> TEST =
      List.of(
          "name",
          "label",
          "tags",
          "env",
          "warmup",
          "repetitions",
          "budget",
          "timeout",
          "after",
          "checks",
          "collect",
          "tolerances",
          "expect",
          "retries",
          "skip_if",
          "known_failure",
          "count_up_to");

  static final List<String> PROJECT =
      List.of(
          "defaults",
          "builds",
          "testbeds",
          "jobs",
          "false_alarm_rate",
          "optional_tags",
          "references",
          "formats");
  static final List<String> FORMAT = List.of("description", "mark", "files", "collect", "checks");
  static final List<String> BUILD = List.of("build", "requires", "timeout", "keep");
  static final List<String> REPETITIONS = List.of("min", "max", "budget");
  static final List<String> CHECK = List.of("stdout", "stderr", "absent", "file", "pattern");
  static final List<String> TOLERANCE =
      selecting("band", "absolute", "norm", "gate", "same_across");
  static final List<String> LIMIT = selecting("below", "above", "equals", "band", "absolute");

  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  private Keys() {}

  /** The keys of an entry that selects metrics. */
  private static List<String> selecting(String... own) {
    return Stream.concat(Stream.of("case", "region", "measure", "kind", "where"), Stream.of(own))
        .toList();
  }

  /** For names that templates and shells refer to. */
  static void requireIdentifier(Mapping owner, String name, String what) {
    if (!IDENTIFIER.matcher(name).matches()) {
      throw owner.unknownKey(
          name,
          Words.quoted(name)
              + " cannot name "
              + what
              + ". Use letters, digits and _, and start with a letter.");
    }
  }
}
