package dev.ranksum.instrument.work;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import dev.ranksum.instrument.work.RuntimeCosts.Symbol;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.profile.code.Executed;
import dev.ranksum.profile.code.FunctionName;
import dev.ranksum.profile.code.Located;
import dev.ranksum.profile.code.Place;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one file in Callgrind's format, and adds its costs to those of the launch. */
final class CallgrindFile {
  private static final Pattern NAME = Pattern.compile("\\((\\d{1,9})\\)(?: (.*))?");
  private static final Pattern UNNAMED = Pattern.compile("0x\\p{XDigit}+.*|\\?\\?\\?");

  /** The events of each of the sums in {@link Counts#of}, as the work counter names them. */
  private static final List<String> OWN_EVENTS = List.of("Ir", "Data", "Misses", "LastMisses");

  /** For each of Callgrind's events, which of those sums it belongs to. */
  private static final Map<String, Integer> SUMS =
      Map.of(
          "Ir", 0, "Dr", 1, "Dw", 1, "I1mr", 2, "D1mr", 2, "D1mw", 2, "ILmr", 3, "DLmr", 3, "DLmw",
          3);

  /**
   * What a file says of itself.
   *
   * @param ofImports what {@code counts} leaves out: the top level of a project's Python modules
   * @param functions those with counted work of their own
   * @param executed the address of every instruction that ran
   * @param lastTrigger why its last part was written
   */
  record Summary(
      String process,
      String creator,
      boolean hasCache,
      Counts counts,
      Counts ofImports,
      List<String> otherEvents,
      Set<String> functions,
      Executed executed,
      String lastTrigger) {}

  private final Lines lines;
  private final CostsByPlace costs;
  private final RuntimeCosts runtime;
  private final RuntimeCosts runtimeOfImports;
  private final SerialLines serialLines = new SerialLines();
  private final Map<String, String> names = new HashMap<>();
  private final Set<String> functions = new HashSet<>();
  private final Executed executed = new Executed();
  private String trigger = "";
  private List<String> events = List.of();
  private int[] sumOfColumn = {};
  private List<String> positions = List.of("line");
  private final long[] position = new long[3];
  private String process = "";
  private String creator = "";
  private String object = "";
  private String file = "";
  private String functionsFile = "";
  private String function = "";
  private String calledObject = "";
  private String callee = "";
  private Symbol symbol = new Symbol("", "");
  private Symbol calledSymbol = symbol;
  private @Nullable Place place;

  /**
   * What the next line of numbers is: a call's cost, a jump's source, or else a cost of its own.
   */
  private String pending = "";

  private Counts counts = Counts.NONE;
  private Counts ofImports = Counts.NONE;
  private boolean inImports;
  private long instructionsOfPart;
  private boolean whole;

  private CallgrindFile(Lines lines, CostsByPlace costs) {
    this.lines = lines;
    this.costs = costs;
    runtime = new RuntimeCosts(costs);
    runtimeOfImports = new RuntimeCosts(costs.imports());
  }

  static Summary read(Source source, CostsByPlace costs) throws IOException {
    try (Lines lines = new Lines(source)) {
      return new CallgrindFile(lines, costs).read();
    }
  }

  private Summary read() throws IOException {
    for (String raw = lines.nextPlain(); raw != null; raw = lines.nextPlain()) {
      String line = raw.strip();
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      try {
        if (Character.isLetter(line.charAt(0))) {
          readSetting(line);
        } else {
          readCost(Fields.of(line));
        }
      } catch (NumberFormatException | ArithmeticException e) {
        throw damaged();
      }
    }
    if (!whole) {
      throw lines.error(
          "it ends before its line \"totals:\", so it is cut short. Was the program killed, or is the disk full?");
    }
    runtime.settle();
    serialLines.addTo(costs.serialLines());
    runtimeOfImports.settle();
    return new Summary(
        process,
        creator,
        events.containsAll(SUMS.keySet()) || events.containsAll(OWN_EVENTS),
        counts,
        ofImports,
        events.stream().filter(event -> sumOf(event) < 0).toList(),
        functions,
        executed,
        trigger);
  }

  private void readSetting(String line) {
    int end = 0;
    while (end < line.length() && Character.isLetter(line.charAt(end))) {
      end++;
    }
    if (end == line.length() || "=:".indexOf(line.charAt(end)) < 0) {
      // Other text may stand above the header.
      if (events.isEmpty()) {
        return;
      }
      throw damaged();
    }
    String value = line.substring(end + 1).strip();
    switch (line.substring(0, end + 1)) {
      case "pid:" -> process = value;
      case "creator:" -> creator = value;
      case "desc:" ->
          trigger = value.startsWith("Trigger: ") ? value.substring("Trigger: ".length()) : trigger;
      case "positions:" -> positions = Fields.of(value);
      case "events:" -> startPart(Fields.of(value));
      case "totals:" -> endPart(Fields.of(value));
      case "ob=" -> object = name("ob", value);
      case "fl=" -> {
        functionsFile = name("fl", value);
        file = functionsFile;
      }
      case "fi=", "fe=" -> file = name("fl", value);
      case "fn=" -> {
        symbol = new Symbol(object, name("fn", value));
        function = nameOf(symbol);
        file = functionsFile;
      }
      case "cob=" -> calledObject = name("ob", value);
      case "cfi=", "cfl=", "jfi=" -> name("fl", value);
      case "jfn=" -> name("fn", value);
      case "cfn=" -> {
        calledSymbol =
            new Symbol(calledObject.isEmpty() ? object : calledObject, name("fn", value));
        callee = nameOf(calledSymbol);
      }
      case "calls=", "jump=", "jcnd=" -> pending = line.substring(0, end);
      default -> {
        if (line.charAt(end) == '=' && !events.isEmpty() && !line.matches("(rec|frfn)=.*")) {
          throw damaged();
        }
      }
    }
  }

  private void startPart(List<String> named) {
    if (!named.contains("Ir") || positions.size() > position.length) {
      throw lines.error(
          "it does not count instructions (Ir) by address or line. Write it with valgrind --tool=callgrind.");
    }
    events = named;
    sumOfColumn = named.stream().mapToInt(CallgrindFile::sumOf).toArray();
    instructionsOfPart = 0;
    whole = false;
  }

  /** Negative if it belongs to none. */
  private static int sumOf(String event) {
    return SUMS.getOrDefault(event, OWN_EVENTS.indexOf(event));
  }

  private void endPart(List<String> totals) {
    if (events.isEmpty() || counts(totals, 0).instructions() != instructionsOfPart) {
      throw lines.error("its instructions do not add up to these totals, so it is damaged.");
    }
    whole = true;
    inImports =
        trigger.equals("Client Request: before imports")
            || (inImports && !trigger.equals("Client Request: after imports"));
  }

  /** A name is given once with a number, and after that by the number alone. */
  private String name(String kind, String value) {
    Matcher numbered = NAME.matcher(value);
    if (!numbered.matches()) {
      return value;
    }
    String key = kind + numbered.group(1);
    if (numbered.group(2) != null) {
      names.put(key, numbered.group(2));
    }
    return Optional.ofNullable(names.get(key)).orElseThrow(this::damaged);
  }

  private String nameOf(Symbol one) {
    return UNNAMED.matcher(one.name()).matches()
        ? FunctionName.unnamedIn(one.object())
        : costs.nameOf(one.name());
  }

  private void readCost(List<String> fields) {
    if (events.isEmpty()) {
      return;
    }
    if (function.isEmpty() || fields.size() < positions.size()) {
      throw damaged();
    }
    for (int i = 0; i < positions.size(); i++) {
      position[i] = move(position[i], fields.get(i));
    }
    Counts cost = counts(fields, positions.size());
    CostsByPlace account = inImports ? costs.imports() : costs;
    RuntimeCosts ofRuntime = inImports ? runtimeOfImports : runtime;
    if (pending.equals("calls")) {
      ofRuntime.addCall(symbol, here(), calledSymbol, cost);
      serialLines.addCall(symbol, here(), calledSymbol, cost.instructions());
      account.addCall(new Located.Call(function, callee), cost);
    } else if (pending.isEmpty()) {
      instructionsOfPart = Math.addExact(instructionsOfPart, cost.instructions());
      whole = false;
      count(cost);
      serialLines.add(symbol, here(), cost.instructions());
      if (cost.instructions() > 0) {
        functions.add(function);
        if (positions.contains("instr")) {
          executed.add(object, position[positions.indexOf("instr")]);
        }
      }
      if (!ofRuntime.holds(symbol, here(), cost)) {
        account.add(here(), cost, lines);
      }
    }
    calledObject = "";
    pending = "";
  }

  private void count(Counts cost) {
    if (inImports) {
      ofImports = ofImports.plus(cost);
    } else {
      counts = counts.plus(cost);
    }
  }

  /** Instructions in a row that belong to one line share the address of the first. */
  private Place here() {
    int line =
        positions.contains("line") ? Math.toIntExact(position[positions.indexOf("line")]) : 0;
    String source = line == 0 || file.equals("???") ? "" : file;
    if (place == null
        || place.line() != line
        || !place.file().equals(source)
        || !place.function().equals(function)
        || !place.object().equals(object)) {
      long address =
          positions.contains("instr") && !source.isEmpty()
              ? position[positions.indexOf("instr")]
              : 0;
      place = new Place(object, address, function, function, source, source.isEmpty() ? 0 : line);
    }
    return place;
  }

  private static long move(long from, String text) {
    return switch (text.charAt(0)) {
      case '*' -> from;
      case '+' -> from + number(text.substring(1));
      case '-' -> from - number(text.substring(1));
      default -> number(text);
    };
  }

  private static long number(String text) {
    return text.startsWith("0x")
        ? Long.parseUnsignedLong(text.substring(2), 16)
        : Long.parseUnsignedLong(text);
  }

  /** Zeros at the end are left out. */
  private Counts counts(List<String> fields, int first) {
    if (fields.size() - first > events.size()) {
      throw damaged();
    }
    long[] sums = new long[4];
    for (int i = first; i < fields.size(); i++) {
      long value = number(fields.get(i));
      // A call that was under way when the instrumentation was switched has a negative cost.
      value = pending.equals("calls") ? Math.max(0, value) : value;
      int sum = sumOfColumn[i - first];
      if (value < 0 || value > 1L << 53) {
        throw damaged();
      }
      if (sum >= 0) {
        sums[sum] += value;
      }
    }
    return Counts.of(sums[0], sums[1], sums[2], sums[3]);
  }

  private CaseFailure damaged() {
    return lines.error(
        "this line is unknown to Ranksum. The file is damaged, or not in Callgrind's layout.");
  }
}
