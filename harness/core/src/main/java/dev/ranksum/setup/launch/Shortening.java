package dev.ranksum.setup.launch;

import dev.ranksum.files.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The ways to cut a long problem down, in the order in which they are tried. The steps come first,
 * since the first steps of a problem are still that problem.
 */
enum Shortening {
  STEPS(
      "(?=.*\\b(?:number|max\\w*|how many)\\b)(?!.*\\b(?:between|every|per|output|print|warm\\w*)\\b)"
          + ".*(?:steps|iterations|cycles)\\b",
      10,
      "(?:n|num|max|end|last|total)_?(?:time_?)?(?:steps?|iters?|iterations|cycles?)"
          + "|(?:time_?)?steps|iterations",
      10),
  /** An option's default is not known, and may be the side of a cube, so it gets less. */
  SIZE(
      "(?=.*\\b(?:number|size|length)\\b)(?!.*\\b(?:ranks|process\\w*|files?|blocks?|halo|ghost)\\b)"
          + ".*\\b(?:mesh|grid|cells|zones|elements|problem)\\b",
      16,
      "n[xyz]|[xyz]_?cells|n_?cells?_?[xyz]?|[ijk]max",
      64);

  private static final int LARGEST_DECK = 1 << 20;

  /** One for each dimension. */
  private static final int MOST_OPTIONS = 3;

  private final String inHelp;
  private final int optionValue;
  private final String inDeck;
  private final int deckValue;

  Shortening(String inHelp, int optionValue, String inDeck, int deckValue) {
    this.inHelp = "(?im)^[ \\t]*(?:-\\w,? +)?(--?[a-z][\\w-]*=?)" + inHelp;
    this.optionValue = optionValue;
    this.inDeck =
        "(?im)((?:^|,)[ \\t]*)((?:" + inDeck + ")[ \\t]*[=: \\t][ \\t]*)(\\d{2,9})(?![\\w.])";
    this.deckValue = deckValue;
  }

  /** With the options for it that a program's help names. */
  Optional<ProgramInput> byOption(ProgramInput problem, String help) {
    List<String> arguments = new ArrayList<>(problem.arguments());
    Pattern.compile(inHelp)
        .matcher(help)
        .results()
        .map(line -> line.group(1))
        .distinct()
        .limit(this == SIZE ? MOST_OPTIONS : 1)
        .forEach(option -> set(option, arguments));
    return arguments.equals(problem.arguments())
        ? Optional.empty()
        : Optional.of(problem.withArgumentsFromHelp(arguments));
  }

  private void set(String option, List<String> arguments) {
    int given = arguments.indexOf(option);
    if (option.endsWith("=")) {
      arguments.removeIf(word -> word.startsWith(option));
      arguments.add(option + optionValue);
    } else if (given >= 0 && given + 1 < arguments.size()) {
      arguments.set(given + 1, Integer.toString(optionValue));
    } else {
      arguments.addAll(List.of(option, Integer.toString(optionValue)));
    }
  }

  /** With copies of the input files that set it. */
  Optional<ProgramInput> byInputs(ProgramInput problem, Path source) throws IOException {
    Map<String, String> copies = new TreeMap<>(problem.shortened());
    List<String> edits = new ArrayList<>(problem.edits());
    for (String input : problem.inputs()) {
      Path file = source.resolve(input);
      String text =
          copies.getOrDefault(input, Files.size(file) <= LARGEST_DECK ? Text.read(file) : "");
      String cut = cut(text);
      // A file that is not UTF-8 would be spoilt by being written again.
      if (!cut.equals(text) && text.indexOf('\uFFFD') < 0) {
        copies.put(input, cut);
        Pattern.compile(inDeck)
            .matcher(text)
            .results()
            .filter(this::isLarger)
            .forEach(setting -> edits.add(setting.group(2).replaceAll("\\s+", " ") + deckValue));
      }
    }
    return copies.equals(problem.shortened())
        ? Optional.empty()
        : Optional.of(problem.withCopies(copies, edits));
  }

  String cut(String deck) {
    return Pattern.compile(inDeck)
        .matcher(deck)
        .replaceAll(setting -> isLarger(setting) ? "$1$2" + deckValue : "$0");
  }

  private boolean isLarger(MatchResult setting) {
    return Integer.parseInt(setting.group(3)) > deckValue;
  }
}
