package dev.ranksum.launch.stage;

import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import java.io.IOException;
import java.util.function.Function;
import org.apache.commons.io.function.IOConsumer;

/** A host while it gets the builds that a case shares with others. */
public interface SharedBuilds {
  /** Equal for hosts that can use one another's result of a build. */
  String keyOf(String build);

  /**
   * Runs a shared build in its own folder, and keeps the result for hosts with the same key.
   *
   * @param step the build's step, for the folder that it is to take the sources from
   * @param notes told what becomes of a folder that was kept from an earlier run, as the rest of a
   *     sentence about the build
   */
  Outcome make(String build, Function<String, Step> step, IOConsumer<String> notes)
      throws IOException;

  /** Brings in a shared build that another host made. */
  void use(String build) throws IOException;
}
