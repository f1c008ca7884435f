package dev.ranksum.input;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Splits lines at plain blanks, faster than a regular expression does. */
public final class Fields {
  private Fields() {}

  public static List<String> of(String line) {
    List<String> fields = new ArrayList<>(16);
    int start = -1;
    for (int i = 0; i <= line.length(); i++) {
      boolean blank = i == line.length() || line.charAt(i) <= ' ';
      if (blank && start >= 0) {
        fields.add(line.substring(start, i));
        start = -1;
      } else if (!blank && start < 0) {
        start = i;
      }
    }
    return fields;
  }

  /** The cells between bars, without their padding. */
  public static List<String> betweenBars(String line) {
    return Arrays.stream(line.split("\\|", -1)).map(String::strip).toList();
  }

  public static boolean isDigits(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return false;
      }
    }
    return !text.isEmpty();
  }

  public static boolean isNumber(String text) {
    return Printed.tryParse(text).isPresent();
  }
}
