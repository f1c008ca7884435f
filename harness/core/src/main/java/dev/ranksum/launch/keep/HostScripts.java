package dev.ranksum.launch.keep;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.ranksum.files.Text;
import dev.ranksum.files.Trees;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import dev.ranksum.text.Resource;
import dev.ranksum.text.Shell;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Runs this package's scripts where a build runs, and exchanges lists with them through a folder. A
 * path may be in any encoding, so each character of these texts stands for one byte.
 *
 * @param build gives the scripts their setup and their variables
 */
record HostScripts(Path folder, Workplace host, Workplace.Places places, Step build) {
  static final String COMMON = Resource.text(HostScripts.class, "common.sh");

  /** A step of several scripts, whose first argument is the home of the kept folder. */
  Step step(List<String> scripts, String... arguments) {
    String text =
        "set -- %s %s\n".formatted(Shell.quote(places.home()), Shell.join(List.of(arguments)))
            + COMMON
            + scripts.stream()
                .map(name -> Resource.text(HostScripts.class, name))
                .collect(joining());
    return new Step(build.setup(), text, build.env(), build.timeout());
  }

  void ask(Step step, Map<String, Collection<String>> lists) throws IOException, NoProof {
    clear();
    for (Map.Entry<String, Collection<String>> list : lists.entrySet()) {
      Files.writeString(
          folder.resolve(list.getKey()),
          list.getValue().stream().map(item -> item + "\0").collect(joining()),
          ISO_8859_1);
    }
    Outcome outcome = host.ask(step);
    if (!outcome.succeeded()) {
      String complaint = Text.lastLine(outcome.stderr());
      throw new NoProof("its files cannot be examined: " + Words.printable(complaint));
    }
  }

  void clear() throws IOException {
    Trees.delete(folder);
    Files.createDirectories(folder);
  }

  String text(String name) throws IOException, NoProof {
    try {
      return Files.readString(folder.resolve(name), ISO_8859_1);
    } catch (NoSuchFileException e) {
      throw new NoProof("its shell ended early");
    }
  }

  List<String> list(String name) throws IOException, NoProof {
    List<String> items = List.of(text(name).split("\0", -1));
    return items.subList(0, items.size() - 1);
  }

  static String bytesOf(Object text) {
    return new String(text.toString().getBytes(UTF_8), ISO_8859_1);
  }

  /** A path for a message, without the folder of the sources. */
  String show(String path) {
    String sources = bytesOf(places.sources()) + "/";
    return readable(path.startsWith(sources) ? path.substring(sources.length()) : path);
  }

  static String readable(String bytes) {
    return Words.printable(new String(bytes.getBytes(ISO_8859_1), UTF_8));
  }
}
