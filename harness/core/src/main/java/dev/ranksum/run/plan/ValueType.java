package dev.ranksum.run.plan;

import dev.ranksum.model.metric.Band;
import dev.ranksum.model.result.Shard;
import dev.ranksum.model.spec.Jobs;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Words;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How one value of an option is read.
 *
 * @param parser gives nothing for a text that is no such value
 * @param expected completes the sentence "--option must be ..."
 * @param choices what help lists and a shell completes; null if the values cannot be listed
 * @param isPath whether a shell completes file names
 */
public record ValueType<T>(
    Function<String, Optional<T>> parser,
    String expected,
    @Nullable Iterable<String> choices,
    boolean isPath) {
  static final ValueType<Path> PATH = new ValueType<>(ValueType::path, "a path", null, true);
  static final ValueType<String> TEXT = new ValueType<>(Optional::of, "text", null);
  static final ValueType<Glob> GLOB =
      new ValueType<>(text -> Optional.of(new Glob(text)), "a glob", null);
  static final ValueType<Jobs> JOBS = new ValueType<>(Jobs::parse, Jobs.EXPECTED, null);
  static final ValueType<Boolean> SWITCH =
      new ValueType<>(
          text ->
              Optional.of(text.strip())
                  .filter(word -> word.matches("(?i)(true|false)?"))
                  .map(Boolean::valueOf),
          "true or false",
          null);
  static final ValueType<Shard> SHARD =
      new ValueType<>(
          Shard::parse, "I/N with I from 1 to N, such as 2/4, and N up to " + Shard.MOST, null);
  static final ValueType<Double> RATE =
      new ValueType<>(
          text -> Band.parseRate(text).stream().boxed().findFirst(),
          "a percentage above 0 and up to 20, such as 1%",
          null);
  static final ValueType<Map.Entry<String, String>> ASSIGNMENT =
      new ValueType<>(
          text ->
              Optional.of(text.split("=", 2))
                  .filter(sides -> sides.length == 2)
                  .map(sides -> Map.entry(sides[0], sides[1])),
          "NAME=VALUE",
          null);

  private ValueType(
      Function<String, Optional<T>> parser, String expected, @Nullable Iterable<String> choices) {
    this(parser, expected, choices, false);
  }

  private static Optional<Path> path(String text) {
    try {
      return Optional.of(Path.of(text));
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  /** One of an enum's constants, in any letter case. */
  static <E extends Enum<E>> ValueType<E> oneOf(E[] constants) {
    List<String> names = Stream.of(constants).map(Words::of).toList();
    return new ValueType<>(
        text -> Stream.of(constants).filter(one -> one.name().equalsIgnoreCase(text)).findFirst(),
        "one of " + String.join(", ", names),
        names);
  }

  /** The same values, with some to offer. Others are still accepted. */
  ValueType<T> offering(Iterable<String> offered) {
    return new ValueType<>(parser, expected, offered, isPath);
  }
}
