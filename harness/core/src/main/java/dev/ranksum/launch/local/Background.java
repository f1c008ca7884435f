package dev.ranksum.launch.local;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slf4j.Logger;

/** Starts a Java program that outlives this process and its terminal. */
public final class Background {
  private Background() {}

  /**
   * Starts it with the classes and the heap of this one.
   *
   * @param environment an empty value is as good as none
   */
  public static ProcessHandle start(
      Class<?> main,
      List<String> arguments,
      Path folder,
      Map<String, String> environment,
      Path output)
      throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of("setsid", Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(option -> option.startsWith("-X"))
        .forEach(command::add);
    command.addAll(List.of("-cp", classPath(main), main.getName()));
    command.addAll(arguments);
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectInput(new File("/dev/null"))
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(output.toFile()));
    builder.environment().putAll(environment);
    return builder.start().toHandle();
  }

  /** Maven gives a plugin a class loader of its own, with all but its logging. */
  private static String classPath(Class<?> main) {
    Stream<Path> entries =
        main.getClassLoader() instanceof URLClassLoader loader
            ? Stream.concat(
                    Arrays.stream(loader.getURLs()),
                    Stream.of(Logger.class.getProtectionDomain().getCodeSource().getLocation()))
                .map(url -> Path.of(URI.create(url.toString())))
            : Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(Path::of);
    return entries
        .map(entry -> entry.toAbsolutePath().toString())
        .collect(joining(File.pathSeparator));
  }
}
