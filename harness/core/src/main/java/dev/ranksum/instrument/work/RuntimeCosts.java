package dev.ranksum.instrument.work;

import dev.ranksum.profile.code.Place;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Charges what a language's runtime costs in one process to the lines that call it. Nobody mends
 * {@code malloc}.
 *
 * <p>A call's own cost cannot be used, since it includes what the runtime calls back. So each
 * function hands its cost up to its callers, in the proportion of their calls' costs.
 */
final class RuntimeCosts {
  private static final Pattern LIBRARY =
      Pattern.compile(
          "(?s).*/(ld-[\\w.-]+|lib(c|m|mvec|dl|rt|pthread|gcc_s|stdc\\+\\+|c\\+\\+(abi)?|gfortran|quadmath"
              + "|flang\\w*|ifcore\\w*|imf|svml|intlc)(-[\\w.]+)?)\\.so[.\\d]*");

  /** What is left after so many steps runs in a circle. */
  private static final int DEEPEST = 200;

  /** A function by the tool's own name for it, which tells those without a symbol apart. */
  record Symbol(String object, String name) {}

  private record Caller(Symbol symbol, Place place) {}

  private final CostsByPlace account;
  private final Map<String, Boolean> libraries = new HashMap<>();
  private final Map<Symbol, Map<Place, Counts>> held = new LinkedHashMap<>();
  private final Map<Symbol, Map<Caller, Counts>> callers = new HashMap<>();

  /** A template of the standard library is the program's once a line of that is inlined in it. */
  private final Set<Symbol> ofTheProgram = new HashSet<>();

  RuntimeCosts(CostsByPlace account) {
    this.account = account;
  }

  /** Keeps a cost that may be the runtime's, and says whether it has. */
  boolean holds(Symbol symbol, Place place, Counts cost) {
    if (!place.file().contains("/include/c++/")
        && !libraries.computeIfAbsent(symbol.object(), LIBRARY.asMatchPredicate()::test)) {
      ofTheProgram.add(symbol);
      return false;
    }
    held.computeIfAbsent(symbol, unused -> new LinkedHashMap<>()).merge(place, cost, Counts::plus);
    return true;
  }

  void addCall(Symbol caller, Place place, Symbol callee, Counts cost) {
    if (!caller.equals(callee) && cost.instructions() > 0) {
      callers
          .computeIfAbsent(callee, unused -> new LinkedHashMap<>())
          .merge(new Caller(caller, place), cost, Counts::plus);
    }
  }

  void settle() {
    Map<Symbol, Counts> owed = new LinkedHashMap<>();
    held.forEach(
        (symbol, places) -> {
          if (handsUp(symbol)) {
            owed.put(symbol, sum(places));
          } else {
            places.forEach(account::add);
          }
        });
    for (int step = 0; step < DEEPEST && !owed.isEmpty(); step++) {
      Map<Symbol, Counts> due = new LinkedHashMap<>(owed);
      owed.clear();
      due.forEach((symbol, cost) -> handUp(symbol, cost, owed));
    }
    owed.forEach(this::keep);
  }

  private boolean handsUp(Symbol symbol) {
    return held.containsKey(symbol)
        && !ofTheProgram.contains(symbol)
        && callers.containsKey(symbol);
  }

  private void handUp(Symbol symbol, Counts cost, Map<Symbol, Counts> owed) {
    Map<Caller, Counts> calls = callers.getOrDefault(symbol, Map.of());
    Counts rest = cost;
    Counts restOfCalls = sum(calls);
    for (Map.Entry<Caller, Counts> call : calls.entrySet()) {
      Counts part = rest.share(call.getValue(), restOfCalls);
      rest = rest.less(part);
      restOfCalls = restOfCalls.less(call.getValue());
      Caller caller = call.getKey();
      if (part.equals(Counts.NONE)) {
        continue;
      }
      if (handsUp(caller.symbol())) {
        owed.merge(caller.symbol(), part, Counts::plus);
      } else {
        account.add(caller.place(), part);
      }
    }
  }

  private void keep(Symbol symbol, Counts cost) {
    held.getOrDefault(symbol, Map.of()).keySet().stream()
        .limit(1)
        .forEach(place -> account.add(place, cost));
  }

  private static Counts sum(Map<?, Counts> costs) {
    return costs.values().stream().reduce(Counts.NONE, Counts::plus);
  }
}
