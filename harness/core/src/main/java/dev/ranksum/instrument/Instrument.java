package dev.ranksum.instrument;

import dev.ranksum.launch.Folders;
import dev.ranksum.launch.Launch;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Format;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Wraps the ranks of a launch, and reads the profile that they then write.
 *
 * <p>Two scripts lie among the resources of its package. {@code check.sh} prints the tools that it
 * needs, or fails and says what to install. {@code build.sh} follows it, and builds the wrappers'
 * files. Both can use the files in {@code common}.
 */
public interface Instrument {
  /** The first is that of its collector, with the keys. Others read its tool's own files. */
  List<Format> formats();

  default String name() {
    return formats().get(0).name();
  }

  /** The resources of its package that its build needs, and as FOLDER/NAME those of another's. */
  List<String> sources();

  /** The class beside which its {@code check.sh} lies. */
  default Class<?> toolsOf() {
    return getClass();
  }

  /** The arguments of its two scripts. Cases that have the same share one build. */
  default List<String> buildArguments(Case wanted, Settings settings) {
    return List.of();
  }

  /** The ways in which it is launched. */
  List<Wrapper> wrappers(Settings settings, Folders folders);

  /**
   * A scenario's own {@code command}, as it is launched with this instrument. Left as it is, the
   * command says itself which programs are wrapped.
   *
   * @param command with its folders filled in
   * @param built the folder of its build
   */
  default String around(String command, String built, Folders folders) {
    return command;
  }

  /**
   * Whether its own launch takes about as long as a plain one. A test then gets it however long it
   * is.
   */
  default boolean isQuick() {
    return false;
  }

  /** Whether a launch that has failed is made again with it, for the defects. */
  default boolean looksIntoFailures() {
    return isQuick();
  }

  /**
   * Whether its wrapper stands before the whole of a {@code command}, and follows it from there.
   */
  default boolean followsCommands() {
    return false;
  }

  /** What to add when a launch that it has to itself runs out of time. */
  default Optional<String> adviceOnTimeout(Settings settings) {
    return Optional.empty();
  }

  /** The variables with which its own launch is made again, if it may have made that fail. */
  default Map<String, String> caution() {
    return Map.of();
  }

  /** Whether it has done something in a launch that its {@link #caution} rules out. */
  default boolean mayHaveDisturbed(Launch failed) throws IOException {
    return false;
  }

  /**
   * A further variable for the chain, and whether it holds the chain in launches without this
   * instrument.
   */
  record Alias(String variable, boolean inEveryLaunch) {}

  default Optional<Alias> alias() {
    return Optional.empty();
  }

  /** What its launches have in place of the scenario's variables. A test may still set its own. */
  default Map<String, String> environment(Settings settings) {
    return Map.of();
  }

  /** What its launches have in place of the machine's variables, unless the scenario sets them. */
  default Map<String, String> defaults() {
    return Map.of();
  }

  /** The keys that say how it is built, and not what it counts. A review leaves them out. */
  default Set<String> buildKeys() {
    return Set.of();
  }

  /**
   * The keys that make it count more, with their defaults. A review tells when one is turned off.
   */
  default Map<String, Boolean> switches() {
    return Map.of();
  }

  /** The version of its way of counting, if results should name one. */
  default Optional<Integer> version() {
    return Optional.empty();
  }
}
