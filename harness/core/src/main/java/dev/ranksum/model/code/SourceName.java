package dev.ranksum.model.code;

import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A function's name for a reader, as near to its source as can be. Two functions may get the same
 * one, so baselines keep the name that the tools give.
 */
public final class SourceName {
  private static final int LONGEST = 100;

  /** Longer arguments of a template are left out. */
  private static final int LONGEST_ARGUMENTS = 24;

  private static final Pattern FORTRAN_FILE = Pattern.compile("(?i)\\.f(or|pp|\\d\\d)?$");
  private static final Pattern MAIN_PROGRAM = Pattern.compile("MAIN_{1,2}|_QQmain");

  /** A procedure as gfortran, Intel's compilers and Flang name it. */
  private static final Pattern PROCEDURE =
      Pattern.compile("__[\\w.]+_MOD_(\\w+)|[a-z]\\w*_(?:mp|IP)_(\\w+)_|_Q\\w*P([a-z][a-z\\d_]*)");

  private static final Pattern EXTERNAL = Pattern.compile("([a-z][a-z\\d_]*[a-z\\d])_");

  /** What no author of C++ has written. */
  private static final Pattern ADDED =
      Pattern.compile("\\(anonymous namespace\\)::|\\[abi:\\w+]|__cxx11::|(?<=std::)__1::");

  private static final Pattern OPERATOR = Pattern.compile("(?<!\\w)operator(?!\\w)");
  private static final Pattern MANGLED = Pattern.compile("_Z(?:N[KVRO]*)?L?(?=\\d)");
  private static final Pattern LENGTH = Pattern.compile("L?(\\d{1,3})");

  private SourceName() {}

  /** Only its source file proves that a last underscore is a Fortran compiler's. */
  public static boolean isFortran(String file) {
    return FORTRAN_FILE.matcher(file).find();
  }

  /** With its source file, or an empty one if that is not known. */
  public static String of(String name, String file) {
    boolean mayBeFortran = file.isEmpty() || isFortran(file);
    Matcher procedure = PROCEDURE.matcher(name);
    Matcher external = EXTERNAL.matcher(name);
    if (MAIN_PROGRAM.matcher(name).matches()) {
      return "the main program";
    } else if (mayBeFortran && procedure.matches()) {
      return lastGroup(procedure);
    } else if (mayBeFortran && external.matches()) {
      return external.group(1);
    }
    String plain = ADDED.matcher(demangled(name)).replaceAll("");
    // What stands for a function without a name is in brackets.
    return Words.shortened(plain.startsWith("(") ? plain : ofCpp(plain), LONGEST);
  }

  private static String lastGroup(MatchResult found) {
    int group = found.groupCount();
    while (found.group(group) == null) {
      group--;
    }
    return found.group(group);
  }

  /** The tools give up on a very long name. Its leading parts can still be read. */
  private static String demangled(String name) {
    Matcher start = MANGLED.matcher(name);
    if (!start.lookingAt()) {
      return name;
    }
    boolean nested = name.startsWith("_ZN");
    List<String> parts = new ArrayList<>();
    Matcher length = LENGTH.matcher(name);
    int at = start.end();
    while ((nested || parts.isEmpty()) && length.region(at, name.length()).lookingAt()) {
      at = Math.min(name.length(), length.end() + Integer.parseInt(length.group(1)));
      parts.add(name.substring(length.end(), at));
    }
    return String.join("::", parts) + (name.startsWith("I", at) ? "<...>" : "");
  }

  /** Without its return type, its long arguments, and the parameters of a function around it. */
  private static String ofCpp(String name) {
    StringBuilder shown = new StringBuilder();
    Matcher operator = OPERATOR.matcher(name).useTransparentBounds(true);
    int at = 0;
    while (at < name.length()) {
      char next = name.charAt(at);
      int end = "<({".indexOf(next) >= 0 ? endOfBracket(name, at) : at + 1;
      if (operator.region(at, name.length()).lookingAt()) {
        return shown + name.substring(at).replaceFirst("(?<=.{9})<[^<=].{24,}", "<...>");
      } else if (name.startsWith("{lambda", at)) {
        String around = shown.toString().replaceFirst("::$", "");
        return around.isEmpty() ? "a lambda" : "a lambda in " + around;
      } else if (next == '<' && end - at > LONGEST_ARGUMENTS + 2) {
        shown.append("<...>");
      } else if (name.startsWith(" const::", at)) {
        end = at + " const".length();
      } else if (next == ' ' && name.indexOf('<', at) > 0) {
        shown.setLength(0);
      } else if (next != '(' || !name.substring(end).matches("( const)?::.*")) {
        shown.append(name, at, end);
      }
      at = end;
    }
    return shown.toString();
  }

  /** A name that was cut short has brackets that never close. */
  private static int endOfBracket(String name, int start) {
    int depth = 0;
    for (int i = start; i < name.length(); i++) {
      char next = name.charAt(i);
      depth += "<({".indexOf(next) >= 0 ? 1 : ">)}".indexOf(next) >= 0 ? -1 : 0;
      if (depth == 0) {
        return i + 1;
      }
    }
    return name.length();
  }
}
