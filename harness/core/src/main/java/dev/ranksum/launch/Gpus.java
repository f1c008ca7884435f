package dev.ranksum.launch;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.text.Resource;
import dev.ranksum.text.Words;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The GPUs that a case can use where it runs.
 *
 * @param granted whether a scheduler has given the case GPUs, which a survey need not see: they may
 *     be of another maker, or on other nodes than the one that starts the ranks
 */
public record Gpus(List<Device> devices, boolean granted) {
  /** The name of the driver among a case's tools. */
  public static final String DRIVER = "gpu driver";

  /** The name of the models among a case's tools. */
  public static final String MODELS = "gpu";

  static final String FUNCTIONS = Resource.text(Gpus.class, "gpus.sh");

  /** The script that looks for them. */
  public static final String SURVEY = FUNCTIONS + "gpus ''\n";

  /** A driver that has gone idle takes seconds to wake each GPU. */
  public static final Duration PATIENCE = Duration.ofMinutes(2);

  private static final Pattern DEVICE = Pattern.compile("(?m)^ranksum gpu (.+), (.*)$");
  private static final Pattern BRANDS =
      Pattern.compile("\\((r|tm)\\)|\\b(nvidia|tesla|geforce|amd|instinct|radeon)\\b");

  /** One GPU. */
  public record Device(String model, String driver) {}

  /** Reads what {@link #SURVEY} printed. */
  public static Gpus parse(String output) {
    return new Gpus(
        DEVICE
            .matcher(output)
            .results()
            .map(line -> new Device(line.group(1).strip(), line.group(2).strip()))
            .toList(),
        false);
  }

  public Gpus asGranted() {
    return new Gpus(devices, true);
  }

  /**
   * Many programs fall back on the CPU without a word, and would pass with their GPU code untried.
   *
   * @throws CaseFailure if there is certainly no GPU, or too few for one rank
   */
  public void require(int perRank) {
    if (!devices.isEmpty() && devices.size() < perRank && !granted) {
      throw new CaseFailure(
          "it has \"gpus_per_rank: "
              + perRank
              + "\", and this machine has "
              + Words.count(devices.size(), "GPU")
              + ". Lower that number, or run it on another machine.");
    }
    if (devices.isEmpty() && !granted) {
      throw new CaseFailure(
          "it has \"gpus_per_rank\", and there is no NVIDIA or AMD GPU that it can open. Check the driver and"
              + " CUDA_VISIBLE_DEVICES, HIP_VISIBLE_DEVICES or ROCR_VISIBLE_DEVICES. To skip the case on such machines, add"
              + " \"requires: [nvidia-smi]\" or \"[rocminfo]\".");
    }
  }

  /** A warning, where the case goes on by the scheduler's word alone. */
  public Optional<String> doubt() {
    return devices.isEmpty() && granted
        ? Optional.of(
            "its job was given GPUs, but no NVIDIA or AMD GPU can be opened where the job starts, so it may have run without one.")
        : Optional.empty();
  }

  /**
   * Such as {@code a100-sxm4-80gb}. The driver is left out, or each update would end a baseline.
   */
  String shortName() {
    String name =
        models()
            .map(model -> BRANDS.matcher(model.toLowerCase(Locale.ROOT)).replaceAll(""))
            .distinct()
            .sorted()
            .collect(joining(" "))
            .replaceAll("[^a-z0-9]+", "-")
            .replaceAll("^-|-$", "");
    return name.isEmpty() ? "gpu" : name;
  }

  public Map<String, String> tools() {
    if (devices.isEmpty()) {
      return Map.of(MODELS, "none seen", DRIVER, "none seen");
    }
    return Map.of(
        MODELS,
        models().collect(groupingBy(identity(), TreeMap::new, counting())).entrySet().stream()
            .map(model -> model.getValue() + " x " + model.getKey())
            .collect(joining(", ")),
        DRIVER,
        devices.stream().map(Device::driver).distinct().sorted().collect(joining(", ")));
  }

  private Stream<String> models() {
    return devices.stream().map(Device::model);
  }
}
