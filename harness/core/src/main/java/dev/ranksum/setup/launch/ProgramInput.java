package dev.ranksum.setup.launch;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a program is given to do.
 *
 * @param ranks 1 for a program without MPI
 * @param arguments words that need no quotes
 * @param origins where the arguments come from, such as {@code README.md}
 * @param inputs the project's files that it finds in its folder, by their paths from the root
 * @param shortened the text that some of those files have in place of their own
 * @param edits the settings in which those texts differ, such as {@code nx=64}
 */
public record ProgramInput(
    int ranks,
    List<String> arguments,
    List<String> origins,
    List<String> inputs,
    Map<String, String> shortened,
    List<String> edits) {
  static final ProgramInput BARE = example(2, List.of(), "", List.of());

  static ProgramInput example(
      int ranks, List<String> arguments, String origin, List<String> inputs) {
    return new ProgramInput(
        ranks,
        arguments,
        arguments.isEmpty() ? List.of() : List.of(origin),
        inputs,
        Map.of(),
        List.of());
  }

  /** The command line of a program that is given this. */
  public String commandOf(String program) {
    return String.join(" ", Stream.concat(Stream.of(program), arguments.stream()).toList());
  }

  ProgramInput on(int otherRanks) {
    return new ProgramInput(otherRanks, arguments, origins, inputs, shortened, edits);
  }

  ProgramInput reading(List<String> files) {
    return new ProgramInput(ranks, arguments, origins, files, shortened, edits);
  }

  ProgramInput withArgumentsFromHelp(List<String> others) {
    List<String> from = Stream.concat(origins.stream(), Stream.of("its help")).distinct().toList();
    return new ProgramInput(ranks, others, from, inputs, shortened, edits);
  }

  ProgramInput withCopies(Map<String, String> copies, List<String> theirEdits) {
    return new ProgramInput(ranks, arguments, origins, inputs, copies, theirEdits);
  }
}
