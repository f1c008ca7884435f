package dev.ranksum.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ranksum.model.InputException;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The JDK that a runtime is cut from. */
record Jdk(Path home) {
  /** Java loads these by their names, so jdeps does not see them. */
  private static final List<String> LOADED_BY_NAME =
      List.of("jdk.charsets", "jdk.crypto.ec", "jdk.net", "jdk.zipfs");

  private static final Pattern USED_MODULE = Pattern.compile("(?m)^\\S+ -> (\\S+)$");

  /** As {@code uname -m} names it. */
  String processor() throws IOException {
    return fact("OS_ARCH").replace("amd64", "x86_64");
  }

  String version() throws IOException {
    return fact("JAVA_VERSION");
  }

  /**
   * Writes a runtime that has the modules which a jar uses.
   *
   * @throws InputException if this JDK cannot give one
   */
  void link(Path jar, Path runtime) throws IOException {
    if (!Files.isExecutable(tool("jlink")) || !Files.exists(home.resolve("release"))) {
      throw new InputException(home + " is no JDK with bin/jlink");
    }
    if (!fact("OS_NAME").equals("Linux") || feature() < 17) {
      throw new InputException(home + " is no JDK for Linux of version 17 or later");
    }
    List<String> options =
        new ArrayList<>(
            List.of(
                "--add-modules=" + String.join(",", modules(jar)),
                // Libraries use java.beans from this module. Its native code would need X11.
                "--exclude-files=glob:/java.desktop/lib/**",
                "--no-header-files",
                "--no-man-pages",
                "--output=" + runtime));
    if (feature() >= 24) {
      // Else Java warns the user of what JNA and LZ4 do.
      options.add(
          "--add-options=--enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow");
    }
    runTool("jlink", options);
    // Java's own class archive, for a start that cannot write Ranksum's.
    run(runtime.resolve("bin/java"), List.of("-XX:+UseSerialGC", "-Xmx256m", "-Xshare:dump"));
  }

  private Set<String> modules(Path jar) throws IOException {
    // This lists the modules before the classes, in a fifth of the time of --print-module-deps.
    String uses =
        runTool(
            "jdeps",
            List.of(
                "--multi-release", "" + feature(), "--ignore-missing-deps", "-v", jar.toString()));
    Set<String> modules = new TreeSet<>(LOADED_BY_NAME);
    modules.retainAll(List.of(fact("MODULES").split(" ", -1)));
    USED_MODULE.matcher(uses).results().forEach(line -> modules.add(line.group(1)));
    return modules;
  }

  private int feature() throws IOException {
    return Integer.parseInt(version().split("\\D", 2)[0]);
  }

  private String fact(String name) throws IOException {
    Properties release = new Properties();
    try (Reader reader = Files.newBufferedReader(home.resolve("release"))) {
      release.load(reader);
    }
    return release.getProperty(name, "").replace("\"", "");
  }

  private Path tool(String name) {
    return home.resolve("bin").resolve(name);
  }

  private String runTool(String name, List<String> arguments) throws IOException {
    List<String> all = new ArrayList<>(List.of("-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"));
    all.addAll(arguments);
    return run(tool(name), all);
  }

  private static String run(Path program, List<String> arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(program.toString()));
    command.addAll(arguments);
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new InputException(program + " failed: " + Words.clause(output.strip()));
    }
    return output;
  }
}
