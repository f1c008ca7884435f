package dev.ranksum.launch.container;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ranksum.files.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.testcontainers.shaded.com.github.dockerjava.core.dockerfile.Dockerfile;

/** The recipe of an image. Its folder is the context of the build. */
record Containerfile(Path path) {
  private static final Pattern ARGUMENT = Pattern.compile("(\\w+)(?:=[\"']?(.*?)[\"']?)?");
  private static final Pattern VARIABLE = Pattern.compile("\\$(?:(\\w+)|\\{(\\w+)(?::-([^}]*))?})");

  String name() {
    return String.valueOf(path.getFileName());
  }

  /**
   * A tar stream of the context. As with {@code docker build}, the recipe is in it even where
   * {@code .dockerignore} lists it; left to itself, docker-java refuses such a folder.
   */
  InputStream context() throws IOException {
    String exception = "!" + name().replaceAll("[\\[*?\\\\]", "\\\\$0");
    return new Dockerfile(path.toFile(), requireNonNull(path.getParent()).toFile()) {
      @Override
      public List<String> getIgnores() throws IOException {
        List<String> patterns = new ArrayList<>(super.getIgnores());
        patterns.add(exception);
        return patterns;
      }
    }.parse().buildDockerFolderTar();
  }

  /** The images that its stages start from, but for those that name a platform. */
  Set<String> baseImages(Map<String, String> buildArgs) throws IOException {
    Map<String, String> values = new HashMap<>();
    Set<String> stages = new HashSet<>(Set.of("scratch"));
    Set<String> images = new LinkedHashSet<>();
    boolean inStage = false;
    for (String line : Text.read(path).replaceAll("\\\\[ \\t]*\\R", "").lines().toList()) {
      List<String> words = List.of(line.strip().split("\\s+", -1));
      if (words.get(0).equalsIgnoreCase("ARG") && !inStage) {
        for (String word : words.subList(1, words.size())) {
          Matcher argument = ARGUMENT.matcher(word);
          if (argument.matches()) {
            String usual = expand(requireNonNullElse(argument.group(2), ""), values);
            values.put(argument.group(1), buildArgs.getOrDefault(argument.group(1), usual));
          }
        }
      } else if (words.get(0).equalsIgnoreCase("FROM") && words.size() > 1) {
        inStage = true;
        String image = expand(words.get(1), values);
        if (!image.startsWith("-") && !stages.contains(image.toLowerCase(Locale.ROOT))) {
          images.add(image);
        }
        if (words.get(words.size() - 2).equalsIgnoreCase("AS")) {
          stages.add(words.get(words.size() - 1).toLowerCase(Locale.ROOT));
        }
      }
    }
    return images;
  }

  private static String expand(String text, Map<String, String> values) {
    return VARIABLE
        .matcher(text)
        .replaceAll(
            variable -> {
              String value =
                  values.getOrDefault(variable.group(variable.group(1) == null ? 2 : 1), "");
              return Matcher.quoteReplacement(
                  value.isEmpty() ? requireNonNullElse(variable.group(3), "") : value);
            });
  }
}
