package dev.ranksum.cli;

import dev.ranksum.text.Resource;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs the usual commands on a tiny project. The launcher has Java note which classes that loads,
 * and keeps them ready for later starts.
 */
final class Rehearsal {
  private Rehearsal() {}

  /** The one argument is an empty folder for the project. */
  public static void main(String[] arguments) throws IOException {
    Path root = Path.of(arguments[0]);
    Path scenarios = Files.createDirectories(root.resolve("scenarios"));
    for (String name : List.of("launched.scenario.yaml", "listed.scenario.yaml")) {
      Files.writeString(scenarios.resolve(name), Resource.text(Rehearsal.class, name));
    }
    PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
    int worst = 0;
    for (String command : List.of("list", "run --tag quick", "approve", "run --tag quick")) {
      List<String> words = new ArrayList<>(List.of("-C", root.toString()));
      words.addAll(List.of(command.split(" ", -1)));
      worst = Math.max(worst, Ranksum.execute(words, nowhere, nowhere));
    }
    System.exit(worst);
  }
}
