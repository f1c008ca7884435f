package dev.ranksum.experiment.reach;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the name that a function has in its source. */
final class SymbolNames {
  private static final Pattern LENGTH = Pattern.compile("\\d{1,4}");

  private SymbolNames() {}

  /** All that it may be. A symbol of C++ also gives the names of its classes. */
  static List<String> of(String symbol) {
    if (!symbol.startsWith("_Z")) {
      return List.of(symbol, symbol.replaceAll("^__\\w+_MOD_|_$", ""));
    }
    List<String> names = new ArrayList<>();
    Matcher length = LENGTH.matcher(symbol);
    for (int at = 0; length.find(at); ) {
      at = Math.min(symbol.length(), length.end() + Integer.parseInt(length.group()));
      names.add(symbol.substring(length.end(), at));
    }
    return names;
  }
}
