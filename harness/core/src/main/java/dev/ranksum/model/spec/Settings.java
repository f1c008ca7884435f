package dev.ranksum.model.spec;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.InputException;
import dev.ranksum.text.Suggestion;
import dev.ranksum.text.Words;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Named values that a user wrote, in a file or on the command line. It knows where each stands, so
 * that errors can point there.
 */
public interface Settings {
  Set<String> keys();

  Optional<String> text(String key);

  /** A list, or a single value as a list of one; empty if the key is absent. */
  List<String> texts(String key);

  /** The same for regular expressions, which may hold commas. */
  default List<String> patterns(String key) {
    return text(key).stream().toList();
  }

  InputException error(String key, String message);

  InputException unknownKey(String key, String message);

  default String required(String key, String example) {
    return text(key)
        .orElseThrow(
            () ->
                error(key, "\"" + key + "\" is missing. Add for example: " + key + ": " + example));
  }

  default void allowOnly(Collection<String> known) {
    for (String key : keys()) {
      if (!known.contains(key)) {
        throw unknownKey(
            key, "unknown key " + Words.quoted(key) + ". " + Suggestion.among(key, known));
      }
    }
  }

  /** One of some names, in any letter case. */
  default Optional<String> oneOf(String key, Collection<String> names) {
    return text(key)
        .map(
            typed ->
                names.stream()
                    .filter(typed::equalsIgnoreCase)
                    .findFirst()
                    .orElseThrow(
                        () ->
                            error(
                                key,
                                Words.quoted(typed)
                                    + " is not a choice for \""
                                    + key
                                    + "\". "
                                    + Suggestion.among(typed, names))));
  }

  default <E extends Enum<E>> Optional<E> choice(String key, Class<E> type) {
    List<String> names = EnumSet.allOf(type).stream().map(Words::of).toList();
    return oneOf(key, names).map(name -> Enum.valueOf(type, name.toUpperCase(Locale.ROOT)));
  }

  /** The axes that a key names. That of the ranks may be written in any letter case. */
  default Set<String> axes(String key) {
    return texts(key).stream()
        .map(axis -> axis.equalsIgnoreCase(CaseId.RANKS) ? CaseId.RANKS : axis)
        .collect(toSet());
  }

  default Optional<Integer> integer(String key, int least, int most) {
    return text(key).map(typed -> integer(key, typed, least, most));
  }

  default int integer(String key, String typed, int least, int most) {
    if (!typed.matches("\\d{1,9}")
        || Integer.parseInt(typed) < least
        || Integer.parseInt(typed) > most) {
      throw error(
          key,
          "\""
              + key
              + "\" must be a whole number from "
              + least
              + " to "
              + most
              + ", not "
              + Words.quoted(typed)
              + ".");
    }
    return Integer.parseInt(typed);
  }

  /** In hertz, from text such as {@code 2.6GHz} or {@code 2.6e9}. */
  default OptionalDouble frequency(String key) {
    return text(key).stream()
        .mapToDouble(
            typed -> {
              Matcher parts =
                  Pattern.compile(
                          "(?i)([1-9]\\d{0,15}(?:\\.\\d+)?(?:e\\+?\\d\\d?)?)\\s*(?:([kmg]?)hz)?")
                      .matcher(typed.strip());
              if (!parts.matches()) {
                throw error(
                    key,
                    "\""
                        + key
                        + "\" must be a frequency, not "
                        + Words.quoted(typed)
                        + ". Write for example 2.6GHz.");
              }
              int thousands =
                  " kmg".indexOf(requireNonNullElse(parts.group(2), "").toLowerCase(Locale.ROOT));
              return new BigDecimal(parts.group(1)).scaleByPowerOfTen(3 * thousands).doubleValue();
            })
        .findFirst();
  }

  default Optional<Boolean> flag(String key) {
    return text(key)
        .map(
            typed ->
                switch (typed.toLowerCase(Locale.ROOT)) {
                  case "true", "yes", "on" -> true;
                  case "false", "no", "off" -> false;
                  default ->
                      throw error(
                          key,
                          "\""
                              + key
                              + "\" must be true or false, not "
                              + Words.quoted(typed)
                              + ".");
                });
  }

  default Pattern pattern(String key, String regex) {
    if (regex.stripTrailing().contains("\n")
        || regex.matches("(?s).*(?<![\\\\^])\\\\n(?![^\\[]*]).*")) {
      throw error(
          key,
          "the pattern spans lines, but output is matched one line at a time. Match a single line.");
    }
    try {
      return Pattern.compile(regex.replaceFirst("\n+$", "").replace("(?P<", "(?<"));
    } catch (PatternSyntaxException e) {
      throw error(
          key,
          "bad pattern "
              + Words.quoted(regex)
              + ": "
              + e.getDescription()
              + ". Put a backslash before a character that is meant literally; group names are letters and digits.");
    }
  }
}
