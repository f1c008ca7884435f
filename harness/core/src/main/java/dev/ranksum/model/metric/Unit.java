package dev.ranksum.model.metric;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A unit as users write it: so many of a base unit.
 *
 * @param factor exact, so that {@code 1.1 ms} is the same number as {@code 0.0011 s}
 */
public record Unit(String base, BigDecimal factor) {
  public static final String SECONDS = "s";
  public static final String BYTES = "B";

  private static final String CLOCK_UNITS =
      "(m|milli)?(s|secs?|seconds?)|mins?|minutes?|h|hrs?|hours?";
  private static final String TIME_UNITS =
      CLOCK_UNITS + "|([nu\u00b5\u03bc]|nano|micro)(s|secs?|seconds?)|d|days?|weeks?|yr|years?";
  private static final Pattern PER = Pattern.compile("/|(?:^|[\\s_-])per[\\s_-]");
  private static final Pattern WALL_TIME =
      Pattern.compile("(.*[\\s_-])?(" + CLOCK_UNITS + ")|.*time");

  /** Also {@code 100 ms} and {@code core-hour}. */
  private static final Pattern PERIOD =
      Pattern.compile("([\\d.]+\\s*|(cpu|gpu|core|node|wall)[\\s_*-]?)?(" + TIME_UNITS + ")");

  /** Rates that are written without a slash: {@code kHz}, {@code Gbps}, {@code s^-1}. */
  private static final Pattern FREQUENCY =
      Pattern.compile(
          "[kmgtp]?(hz|hertz|bps|iops|flops|lups)|[kmg](ups|teps|ips)|[fqrt]ps|rpm|sypd|(.*[\\s*\u00b7])?("
              + TIME_UNITS
              + ")(\\^?\\s*-1|\u207b\u00b9)");

  private static final Map<String, Unit> KNOWN = known();

  /** A unit that Ranksum does not know, such as {@code eV}, is its own base. */
  public static Unit named(String name) {
    return find(name).orElseGet(() -> new Unit(name, BigDecimal.ONE));
  }

  public static Optional<Unit> find(String name) {
    return Optional.ofNullable(KNOWN.get(name.toLowerCase(Locale.ROOT)))
        .filter(unit -> !isAmbiguous(name));
  }

  public double toBase(BigDecimal value) {
    return value.multiply(factor).doubleValue();
  }

  /**
   * Whether this is so much in a time, as {@code ops/ms}, {@code MB/s/rank} and {@code ns/day} are.
   * A wall time for each simulated time, such as {@code hours/ns}, is a cost.
   */
  public boolean isRate() {
    List<String> parts =
        PER.splitAsStream(base.toLowerCase(Locale.ROOT).replaceAll("[()\\[\\]]", " "))
            .map(String::strip)
            .toList();
    return Stream.of("/s", "/sec", "/day").anyMatch(base::endsWith)
        || parts.stream().limit(1).anyMatch(FREQUENCY.asMatchPredicate())
        || (parts.stream().skip(1).anyMatch(PERIOD.asMatchPredicate())
            && !WALL_TIME.matcher(parts.get(0)).matches());
  }

  /**
   * {@code Gb/s} is bits to a network engineer and bytes to a careless typist, so it is not
   * converted.
   */
  private static boolean isAmbiguous(String name) {
    return name.matches("[kKMGT]i?b(/s(ec)?)?");
  }

  private static Map<String, Unit> known() {
    Map<String, Unit> units = new HashMap<>();
    define(units, "s", "1", "s", "sec", "secs", "second", "seconds");
    define(units, "s", "1e-3", "ms", "msec", "milliseconds");
    define(units, "s", "1e-6", "us", "\u00b5s", "\u03bcs", "usec", "microseconds");
    define(units, "s", "1e-9", "ns", "nsec", "nanoseconds");
    define(units, "s", "60", "min", "minutes");
    define(units, "s", "3600", "h", "hours");
    define(units, "count", "1", "count", "calls");
    define(units, "ticks", "1", "ticks");
    List<String> prefixes = List.of("", "k", "m", "g", "t", "p");
    for (int power = 0; power < prefixes.size(); power++) {
      String prefix = prefixes.get(power);
      String decimal = "1e" + 3 * power;
      defineBytes(units, decimal, prefix);
      if (power > 0) {
        defineBytes(units, Long.toString(1L << (10 * power)), prefix + "i");
      }
      define(units, "flop", decimal, prefix + "flop");
      define(units, "flop/s", decimal, prefix + "flop/s", prefix + "flops", prefix + "flops/s");
      define(units, "op/s", decimal, prefix + "op/s", prefix + "ops/s");
    }
    return Map.copyOf(units);
  }

  private static void defineBytes(Map<String, Unit> units, String factor, String prefix) {
    for (String name : List.of(prefix + "b", prefix + "byte", prefix + "bytes")) {
      define(units, "B", factor, name);
      define(units, "B/s", factor, name + "/s", name + "/sec");
    }
  }

  private static void define(Map<String, Unit> units, String base, String factor, String... names) {
    for (String name : names) {
      units.put(name, new Unit(base, new BigDecimal(factor)));
    }
  }
}
