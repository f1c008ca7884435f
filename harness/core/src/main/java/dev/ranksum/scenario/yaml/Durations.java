package dev.ranksum.scenario.yaml;

import dev.ranksum.model.metric.Unit;
import dev.ranksum.text.Words;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads lengths of time: {@code 90}, {@code 500ms}, {@code 1h30m}, {@code 01:30:00}. */
public final class Durations {
  private static final Pattern TERM =
      Pattern.compile("\\G\\s*(\\d{1,9}(?:\\.\\d{1,9})?)\\s*([a-zA-Z]*)");
  private static final Duration LONGEST = Duration.ofDays(30);

  private Durations() {}

  public static Optional<Duration> read(Mapping owner, String key) {
    return owner
        .text(key)
        .map(
            typed ->
                parse(typed)
                    .filter(length -> !length.isZero() && length.compareTo(LONGEST) <= 0)
                    .orElseThrow(
                        () ->
                            owner.error(
                                key,
                                "\""
                                    + key
                                    + "\" must be a length of time, up to 30 days, not "
                                    + Words.quoted(typed)
                                    + ". Write for example 90s, 10m or 1h30m.")));
  }

  private static Optional<Duration> parse(String typed) {
    String text =
        typed
            .strip()
            .replaceFirst("^(\\d+):(\\d\\d):(\\d\\d)$", "$1h$2m$3s")
            .replaceFirst("^[\\d.]+$", "$0s");
    Matcher term = TERM.matcher(text);
    double seconds = 0;
    int end = 0;
    while (term.find()) {
      Unit unit = Unit.named(term.group(2).equalsIgnoreCase("m") ? "min" : term.group(2));
      if (!unit.base().equals("s")) {
        return Optional.empty();
      }
      seconds += unit.toBase(new BigDecimal(term.group(1)));
      end = term.end();
    }
    return end == text.length()
        ? Optional.of(Duration.ofMillis(Math.round(seconds * 1000)))
        : Optional.empty();
  }
}
