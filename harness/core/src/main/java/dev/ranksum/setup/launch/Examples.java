package dev.ranksum.setup.launch;

import dev.ranksum.files.Text;
import dev.ranksum.files.Trees;
import dev.ranksum.setup.build.Built;
import dev.ranksum.setup.build.Executable;
import dev.ranksum.setup.trial.Workshop;
import dev.ranksum.text.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How the project's README starts a program. */
record Examples(Workshop workshop, Built built, Executable program) {
  private static final int MOST = 4;
  private static final int MOST_RANKS = 8;
  private static final Pattern LAUNCHER =
      Pattern.compile("(?:\\S*/)?(?:mpirun|mpiexec|srun)\\S*(?: .*)?");
  private static final Pattern RANKS = Pattern.compile(" --?np? ?(\\d{1,6})\\b");
  private static final Pattern DOES_NO_WORK = Pattern.compile("-h|-V|--?(help|version|usage)");
  private static final Pattern NAMES_A_FILE = Pattern.compile("(?:[^=]*=)?/.*|.*\\.\\..*");

  List<ProgramInput> find() throws IOException {
    List<ProgramInput> found = new ArrayList<>();
    Path own = workshop.source().resolve(built.build().folder());
    for (Path folder : Stream.of(own, workshop.source()).distinct().toList()) {
      for (Path file : Trees.children(folder)) {
        if (file.getFileName().toString().matches("(?i)readme.*") && Files.isRegularFile(file)) {
          String origin = workshop.source().relativize(file).toString();
          commandsIn(Text.read(file))
              .forEach(words -> read(words, folder, origin).ifPresent(found::add));
        }
      }
    }
    return found.stream().distinct().limit(MOST).toList();
  }

  /** The words of each line and each quoted span that reads as a command, up to a pipe. */
  static List<List<String>> commandsIn(String readme) {
    return Stream.of(readme.split("[\\r\\n`]", -1))
        .map(line -> line.strip().replaceFirst("^[$%>] +", "").replaceFirst("^(\\w+=\\S* +)+", ""))
        .map(line -> line.replaceFirst("\\s+(\\d?>|[|&;#]).*", ""))
        .map(line -> List.of(line.split("\\s+", -1)))
        .filter(words -> words.get(0).contains("/") || LAUNCHER.matcher(words.get(0)).matches())
        .toList();
  }

  /** The problem in a command, if it starts the program, directly or under a launcher. */
  private Optional<ProgramInput> read(List<String> words, Path folder, String origin) {
    for (int i = 0; i < words.size(); i++) {
      if (("/" + words.get(i)).endsWith("/" + program.name())) {
        String before = String.join(" ", words.subList(0, i));
        if (i > 0 && !LAUNCHER.matcher(before).matches()) {
          return Optional.empty();
        }
        Matcher named = RANKS.matcher(before);
        int ranks = named.find() ? Integer.parseInt(named.group(1)) : 0;
        return problem(
            ranks > 1 && ranks <= MOST_RANKS ? ranks : 2,
            words.subList(i + 1, words.size()),
            folder,
            origin);
      }
    }
    return Optional.empty();
  }

  /**
   * An argument that names a file of the project becomes an input. A command is left out if it has
   * a placeholder, or a path through which the program could write outside its folder.
   */
  private Optional<ProgramInput> problem(
      int ranks, List<String> typed, Path folder, String origin) {
    List<String> arguments = new ArrayList<>();
    List<String> inputs = new ArrayList<>();
    for (String word : typed) {
      if (!Shell.isPlain(word) || DOES_NO_WORK.matcher(word).matches()) {
        return Optional.empty();
      }
      String option = word.substring(0, word.indexOf('=') + 1);
      Optional<Path> file = fileOfTheProject(word.substring(option.length()), folder);
      if (file.isPresent()) {
        inputs.add(workshop.source().relativize(file.get()).toString());
        arguments.add(option + file.get().getFileName());
      } else if (NAMES_A_FILE.matcher(word).matches()) {
        return Optional.empty();
      } else {
        arguments.add(word);
      }
    }
    return Optional.of(ProgramInput.example(ranks, arguments, origin, inputs));
  }

  /** A README's commands often start in a build folder, one level down. */
  private Optional<Path> fileOfTheProject(String name, Path folder) {
    Path own = workshop.source().resolve(built.build().folder());
    return Stream.of(folder, own, own.resolve("build"))
        .map(start -> start.resolve(name).normalize())
        .filter(file -> file.startsWith(workshop.source()) && Files.isRegularFile(file))
        .findFirst();
  }
}
