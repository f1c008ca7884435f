package dev.ranksum.run.plan;

import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.run.publish.Destination;
import dev.ranksum.scenario.Overrides;
import dev.ranksum.text.Words;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** What was given for the options of the {@link OptionTable}. Every value has been checked. */
public record OptionValues(Map<String, List<String>> textsByFlag) {
  private static final List<DeclaredOption<?>> OWN_TO_A_SHARD =
      List.of(
          OptionTable.FROM,
          OptionTable.SHARD,
          OptionTable.JOBS,
          OptionTable.FAIL_FAST,
          OptionTable.OUTPUT,
          OptionTable.HISTORY,
          OptionTable.DRY_RUN,
          OptionTable.DETACH);

  /**
   * Reads each option of the table.
   *
   * @param given an option's values as they were typed; none if it was left out
   * @param name what the user calls an option, for a message
   * @throws InputException if a value is not of its option's type
   */
  public OptionValues(
      Function<DeclaredOption<?>, List<String>> given, Function<DeclaredOption<?>, String> name) {
    this(new HashMap<>());
    for (DeclaredOption<?> option : OptionTable.all()) {
      List<String> texts = List.copyOf(given.apply(option));
      for (String text : texts) {
        if (option.type().parser().apply(text).isEmpty()) {
          throw new InputException(
              name.apply(option)
                  + " must be "
                  + option.type().expected()
                  + ", not "
                  + Words.quoted(text)
                  + ".");
        }
      }
      textsByFlag.put(option.flag(), texts);
    }
  }

  /** An option's values as they were typed. */
  public List<String> texts(DeclaredOption<?> option) {
    return textsByFlag.getOrDefault(option.flag(), List.of());
  }

  public <T> List<T> all(DeclaredOption<T> option) {
    return texts(option).stream().map(option.type().parser()).map(Optional::orElseThrow).toList();
  }

  public <T> Optional<T> one(DeclaredOption<T> option) {
    return all(option).stream().findFirst();
  }

  public boolean isOn(DeclaredOption<Boolean> option) {
    return one(option).orElse(false);
  }

  OptionValues with(DeclaredOption<String> option, String text) {
    Map<String, List<String>> others = new HashMap<>(textsByFlag);
    others.put(option.flag(), List.of(text));
    return new OptionValues(others);
  }

  public Gating gating() {
    List<Kind> kinds = all(OptionTable.GATE);
    return new Gating(
        kinds.isEmpty() ? Gating.USUAL.kinds() : Set.copyOf(kinds),
        Set.copyOf(all(OptionTable.FAIL_ON)));
  }

  public Destination destination(Project project) {
    return Destination.in(
        project, one(OptionTable.OUTPUT).orElse(null), one(OptionTable.HISTORY).orElse(null));
  }

  public Overrides overrides() {
    Map<String, String> buildArgs = new LinkedHashMap<>();
    for (Map.Entry<String, String> argument : all(OptionTable.BUILD_ARG)) {
      buildArgs.put(argument.getKey(), argument.getValue());
    }
    return new Overrides(
        one(OptionTable.RUNTIME).orElse(null),
        Overrides.testbedOr(one(OptionTable.TESTBED).orElse(null)),
        one(OptionTable.IMAGE).orElse(null),
        buildArgs,
        one(OptionTable.JOBS).orElse(null));
  }

  /** The options that running one case again needs, as {@code --name=value}. */
  public List<String> repeatable() {
    return OptionTable.all().stream()
        .filter(
            option ->
                option.runAgain() == DeclaredOption.RunAgain.REPEATS && !texts(option).isEmpty())
        .flatMap(this::arguments)
        .toList();
  }

  /**
   * The options that choose the cases or bear on their verdicts, in whatever order they were typed.
   */
  public List<String> terms() {
    return OptionTable.all().stream()
        .filter(option -> !OWN_TO_A_SHARD.contains(option))
        .flatMap(
            option ->
                option.arity() == DeclaredOption.Arity.SWITCH
                    ? arguments(option)
                    : texts(option).stream().map(text -> option.flag() + "=" + text))
        .distinct()
        .sorted()
        .toList();
  }

  private Stream<String> arguments(DeclaredOption<?> option) {
    List<String> texts = texts(option);
    return switch (option.arity()) {
      case SWITCH -> texts.stream().filter(Boolean::parseBoolean).map(on -> option.flag());
      case ONE, REPEATED -> texts.stream().map(text -> option.flag() + "=" + text);
      case LIST -> Stream.of(option.flag() + "=" + String.join(",", texts));
    };
  }
}
