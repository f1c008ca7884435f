package dev.ranksum.instrument;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.ranksum.text.Resource;
import dev.ranksum.text.Shell;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/** Carries an instrument to where a case is built, as shell text. */
public final class InstrumentScripts {
  private static final List<String> COMMON =
      List.of(
          "command.sh",
          "commands.h",
          "dynamic.h",
          "extension.h",
          "follower.h",
          "functions.h",
          "map.h",
          "places.h",
          "programs.h",
          "python.h",
          "rank.sh",
          "tools.h",
          "watch.c",
          "watch.h",
          "watch-callers.h",
          "watch-operations.h",
          "watch-proof.h",
          "watch-roles.h",
          "watch-stacks.h",
          "watch-states.h",
          "watch-threads.h",
          "watch-whereabouts.h");

  /** A comment of C that has its lines to itself. */
  private static final Pattern COMMENT = Pattern.compile("(?m)^ */\\*(?:[^*]++|\\*(?!/))*+\\*/$");

  private InstrumentScripts() {}

  /** Prints the tools that it needs, or fails with what is missing. */
  public static String check(Instrument instrument, List<String> arguments) {
    return "set -- "
        + Shell.join(arguments)
        + "\n"
        + Resource.text(InstrumentScripts.class, "common/tools.sh")
        + Resource.text(instrument.toolsOf(), "check.sh");
  }

  /** Checks its tools, and builds it in the working directory. */
  public static String build(Instrument instrument, List<String> arguments) {
    return check(instrument, arguments)
        + packed(
            write(InstrumentScripts.class, "common/", commonOf(instrument))
                + write(instrument.getClass(), "", instrument.sources()))
        + Resource.text(instrument.getClass(), "build.sh");
  }

  /** The watch is large, and few are built with it. */
  private static List<String> commonOf(Instrument instrument) {
    boolean watches = Resource.text(instrument.getClass(), "build.sh").contains("watch.c");
    return COMMON.stream().filter(name -> watches || !name.startsWith("watch")).toList();
  }

  /** A step travels in one argument, which Linux limits to 128 kB. */
  private static String packed(String script) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(script.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return "echo "
        + Base64.getEncoder().encodeToString(bytes.toByteArray())
        + " | base64 -d | gzip -d >sources.sh\n. ./sources.sh\n";
  }

  /** Comments are a quarter of the packed size. Their lines stay, for the compiler's messages. */
  private static String shortened(String name, String source) {
    return name.endsWith(".c") || name.endsWith(".h")
        ? COMMENT.matcher(source).replaceAll(comment -> comment.group().replaceAll(".+", ""))
        : source;
  }

  private static String write(Class<?> owner, String folder, List<String> names) {
    return names.stream()
        .map(
            name ->
                (name.contains("/") ? "mkdir -p " + name.replaceFirst("/.*", "\n") : "")
                    + "cat >"
                    + name
                    + " <<'END_OF_FILE'\n"
                    + shortened(
                        name,
                        Resource.text(
                            name.contains("/") ? InstrumentScripts.class : owner, folder + name))
                    + "END_OF_FILE\n")
        .collect(joining());
  }
}
