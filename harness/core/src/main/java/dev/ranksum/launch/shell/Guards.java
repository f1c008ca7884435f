package dev.ranksum.launch.shell;

import static java.util.Comparator.comparingInt;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/**
 * Puts calls of {@code strict.sh} into a shell text, wherever {@code set -e} would let a failure
 * through: before {@code &&}, after {@code !}, in a pipe, in a substitution and in the background.
 * Every line keeps its number.
 */
final class Guards {
  /**
   * Text that takes the place of some characters.
   *
   * @param text is given the least exit code that is a failure there
   */
  private record Edit(int at, int length, IntFunction<String> text, int least) {}

  /**
   * A command or a pipeline.
   *
   * @param edits the number of edits that were made before it
   * @param asks whether it only asks a question, as {@code [ -f x ]} does
   */
  private record Span(int start, int end, int edits, String name, boolean asks) {}

  /** Something that was read, and its place in the text. */
  private record Found<T>(int start, int end, T what) {}

  /** Above every exit code. */
  private static final int NONE_FAILS = 256;

  static final Pattern QUESTION =
      Pattern.compile("(?:\\[|\\[\\[|test|command -v|which|type|hash)\\s|\\(\\(");
  private static final Pattern EXPECTS_STATUS =
      Pattern.compile("(?:\\[\\[?|test) +\"?\\$\\?[^;&|\n]*+(?:[;\n]|$|\\|\\| *exit [1-9])");
  private static final Pattern LAUNCHER = Pattern.compile("\\bmpi(?:run|exec)\\b");
  private static final Pattern CLOSER =
      either(reserved("then|elif|else|fi|do|done|esac|\\}"), "\\)|;[;&]");
  private static final Pattern SEMICOLON = Pattern.compile(";(?![;&])");
  private static final Pattern BACKGROUND = Pattern.compile("&(?![&>])");
  private static final Pattern AND = Pattern.compile("&&");
  private static final Pattern OR = Pattern.compile("\\|\\|");
  private static final Pattern PIPE = Pattern.compile("\\|(?!\\|)&?");
  private static final Pattern OPEN = Pattern.compile("\\(");
  private static final Pattern CLOSE = Pattern.compile("\\)");
  private static final Pattern ARITHMETIC = Pattern.compile("\\(\\(");
  private static final Pattern OPERATOR = Pattern.compile("[&|<>()]");
  private static final Pattern READS_FILE = Pattern.compile("<\\s*[^\\s()`]+\\s*(?=\\)|$)");
  private static final Pattern END_OF_BRANCH = Pattern.compile(";;&?|;&");
  private static final Pattern FUNCTION =
      Pattern.compile("function\\s+[\\w.:-]+(?:\\s*\\(\\s*\\))?|[\\w.:-]+[ \t]*\\([ \t]*\\)");
  private static final Pattern NOT = reserved("!");
  private static final Pattern TIME = reserved("time(?: -p)?(?! +-)");
  private static final Pattern BRACE = reserved("\\{");
  private static final Pattern TEST = reserved("\\[\\[");
  private static final Pattern IF = reserved("if");
  private static final Pattern ELIF = reserved("elif");
  private static final Pattern ELSE = reserved("else");
  private static final Pattern WHILE = reserved("while|until");
  private static final Pattern FOR = reserved("for|select");
  private static final Pattern CASE = reserved("case");
  private static final Pattern HOLDS_COMMANDS =
      either(reserved("\\{|if|while|until|for|select|case"), "\\((?!\\()");
  private static final Pattern ESAC = reserved("esac");

  private final String text;
  private final boolean trustsCalls;
  private final Cursor cursor;
  private final List<Edit> edits = new ArrayList<>();
  private final List<Found<Statement.Command>> simpleCommands = new ArrayList<>();
  private final List<Found<Statement>> statements = new ArrayList<>();
  private int commands;

  /** Where the pipelines start with which what was read last can end. */
  private Set<Integer> tails = Set.of();

  /** Empty, or a redirection for each pipeline with which the whole text can end. */
  private String atTheEnd = "";

  private Guards(String text, boolean trustsCalls) {
    this.text = text;
    this.trustsCalls = trustsCalls;
    cursor = new Cursor(text, this::substitution);
  }

  /**
   * A text that cannot be read stays as it is, so that the shell names its mistake.
   *
   * @param trustsCalls whether a function or a sourced file runs without {@code set -e}
   */
  static String addTo(String text, boolean trustsCalls) {
    Guards guards = new Guards(text, trustsCalls);
    return guards.read() ? guards.edited() : text;
  }

  /**
   * The same for a script, with a redirection that takes place just before its last command. A loop
   * has no last command.
   */
  static String addTo(String text, String atTheEnd) {
    Guards guards = new Guards(text, false);
    guards.atTheEnd = atTheEnd;
    return guards.read() ? guards.edited() : text;
  }

  static boolean isOneCommand(String text) {
    Guards guards = new Guards(text, false);
    return guards.read() && guards.commands <= 1 && guards.edits.isEmpty();
  }

  static List<Statement> statementsOf(String text) {
    Guards guards = new Guards(text, false);
    return guards.read()
        ? guards.statements.stream().map(Found::what).toList()
        : List.of(new Statement(List.of(), List.of(text)));
  }

  private boolean read() {
    try {
      list();
      return cursor.isAtEnd();
    } catch (Cursor.Unreadable e) {
      return false;
    }
  }

  private String edited() {
    StringBuilder result = new StringBuilder();
    int done = 0;
    edits.sort(comparingInt(Edit::at));
    for (Edit edit : edits) {
      result.append(text, done, edit.at()).append(edit.text().apply(edit.least()));
      done = edit.at() + edit.length();
    }
    return result.append(text, done, text.length()).toString();
  }

  private void list() {
    tails = Set.of();
    cursor.skipNewlines();
    while (!cursor.isAtEnd() && !cursor.sees(CLOSER)) {
      int start = cursor.next();
      int first = edits.size();
      chain();
      if (cursor.takes(BACKGROUND)) {
        // "kill $!" must reach the program itself, and not a subshell around it.
        edits.subList(first, edits.size()).clear();
        append(" ranksum_jobs=\"$ranksum_jobs ${BASH_SUBSHELL-}:$!\";");
      } else {
        Edit suspension = edit(cursor.end(), 0, " && :");
        cursor.takes(SEMICOLON);
        cursor.skipNewlines();
        if (cursor.sees(EXPECTS_STATUS)) {
          allow(first, NONE_FAILS);
          edits.add(suspension);
        }
      }
      cursor.skipNewlines();
      note(statements, start, statementFrom(start));
    }
  }

  private Statement statementFrom(int start) {
    List<Statement.Command> within = new ArrayList<>();
    List<String> joints = new ArrayList<>();
    int done = start;
    for (Found<Statement.Command> command : simpleCommands) {
      if (command.start() >= start) {
        joints.add(text.substring(done, command.start()));
        within.add(command.what());
        done = command.end();
      }
    }
    joints.add(text.substring(done, cursor.end()));
    return new Statement(within, joints);
  }

  /** It takes the place of those that lie within it. */
  private <T> void note(List<Found<T>> all, int start, T what) {
    all.removeIf(inner -> inner.start() >= start);
    all.add(new Found<>(start, cursor.end(), what));
  }

  /** After the last {@code ||}, {@code a && b} becomes {@code a; ranksum_same && b}. */
  private void chain() {
    int start = cursor.next();
    int first = edits.size();
    List<Edit> splits = new ArrayList<>();
    boolean negated = cursor.sees(NOT);
    Span last = pipeline();
    while (cursor.sees(AND) || cursor.sees(OR)) {
      if (cursor.takes(OR)) {
        allow(first, NONE_FAILS);
        splits.clear();
      } else {
        boolean isCondition = negated || last.asks();
        allow(last.edits(), isCondition ? NONE_FAILS : 1);
        splits.add(edit(cursor.next(), 2, isCondition ? "&& { " : "; ranksum_same && { "));
        cursor.expect(AND);
      }
      cursor.skipNewlines();
      negated = cursor.sees(NOT);
      last = pipeline();
    }
    if (negated || !splits.isEmpty()) {
      edits.add(first, edit(start, 0, "{ "));
      edits.addAll(splits);
      append((negated ? "; ranksum_same" : "") + "; }".repeat(splits.size() + 1));
    }
  }

  private Span pipeline() {
    int start = cursor.next();
    boolean negated = cursor.takes(NOT);
    cursor.takes(TIME);
    boolean isPlain = !cursor.sees(HOLDS_COMMANDS);
    Span first = command();
    Span stage = first;
    List<Span> stages = new ArrayList<>(List.of(first));
    List<Integer> lines = new ArrayList<>();
    while (cursor.sees(PIPE)) {
      lines.add(cursor.line());
      cursor.expect(PIPE);
      cursor.skipNewlines();
      stage = command();
      stages.add(stage);
    }
    for (int i = stages.size() - 1; i >= 0; i--) {
      // "tail -f" ends when its pipe is closed, also while it has nothing to write.
      if (i > 0 && !stages.get(i - 1).name().equals("tail")) {
        wrap(stages.get(i), least -> "{ ", "; ranksum_drain; }");
      }
      // A subshell has no jobs to list.
      if (i < lines.size() && !stages.get(i).name().equals("jobs")) {
        int line = lines.get(i);
        Span writer = stages.get(i);
        String mpi =
            LAUNCHER.matcher(text).region(writer.start(), writer.end()).find()
                ? "ranksum_mpi=1; "
                : "";
        wrap(writer, least -> " ( " + call("writer", line, least) + mpi, " )");
      }
    }
    if (negated) {
      allow(first.edits(), NONE_FAILS);
    }
    if (stages.size() > 1 || isPlain) {
      mayEndWith(start, first.edits(), stage.end());
    }
    return new Span(
        first.start(),
        stage.end(),
        first.edits(),
        first.name(),
        stages.size() == 1 && first.asks());
  }

  /** Whether the text does end there is only known once all of it has been read. */
  private void mayEndWith(int start, int firstEdit, int end) {
    tails = Set.of(start);
    if (!atTheEnd.isEmpty()) {
      edits.add(firstEdit, new Edit(start, 0, least -> tails.contains(start) ? "{ " : "", 1));
      edits.add(new Edit(end, 0, least -> tails.contains(start) ? "; } " + atTheEnd : "", 1));
    }
  }

  private Span command() {
    commands++;
    int start = cursor.next();
    int first = edits.size();
    boolean asks = cursor.sees(QUESTION);
    String name = "";
    if (compound()) {
      while (cursor.takesRedirection()) {}
    } else {
      name = simple(start, first);
    }
    if (asks) {
      // In [ -z "$(grep NaN log)" ], the exit code 1 is an answer.
      allow(first, 2);
    }
    return new Span(start, cursor.end(), first, name, asks);
  }

  private String simple(int start, int first) {
    List<String> words = new ArrayList<>();
    while (true) {
      if (!cursor.takesRedirection()) {
        String word = cursor.word();
        if (word.isEmpty()) {
          break;
        }
        words.add(word);
      }
    }
    if (cursor.end() <= start) {
      throw new Cursor.Unreadable();
    }
    note(simpleCommands, start, new Statement.Command(text.substring(start, cursor.end()), words));
    String name = words.isEmpty() ? "" : words.get(0);
    Span span = new Span(start, cursor.end(), first, name, false);
    if (words.equals(List.of("wait"))) {
      edits.add(edit(start, 0, "ranksum_"));
    } else if (name.equals("wait") && !words.get(1).startsWith("-")) {
      edits.add(edit(start, 0, "ranksum_each_"));
    } else if (name.equals("wait") || name.equals("kill")) {
      // A text that names a job takes care of its jobs itself.
      wrap(span, least -> "{ ranksum_jobs=; ", "; }");
    } else if (trustsCalls && !name.equals("export")) {
      wrap(span, least -> "{ ", " || ranksum_same; }");
    }
    return name;
  }

  private boolean compound() {
    if (cursor.sees(ARITHMETIC)) {
      cursor.arithmetic();
    } else if (cursor.takes(OPEN) || cursor.takes(BRACE)) {
      block();
    } else if (cursor.takes(TEST)) {
      test();
    } else if (cursor.takes(IF)) {
      branches();
    } else if (cursor.takes(WHILE)) {
      condition();
      block();
      tails = Set.of();
    } else if (cursor.takes(FOR)) {
      loop();
      tails = Set.of();
    } else if (cursor.takes(CASE)) {
      cases();
    } else if (cursor.takes(FUNCTION)) {
      cursor.skipNewlines();
      command();
    } else {
      return false;
    }
    return true;
  }

  /** A list, and the word that closes it. */
  private void block() {
    list();
    cursor.expect(CLOSER);
  }

  private void condition() {
    int first = edits.size();
    block();
    allow(first, NONE_FAILS);
  }

  private void branches() {
    Set<Integer> ofAll = new HashSet<>();
    do {
      condition();
      list();
      ofAll.addAll(tails);
    } while (cursor.takes(ELIF));
    cursor.takes(ELSE);
    block();
    ofAll.addAll(tails);
    tails = ofAll;
  }

  private void loop() {
    if (cursor.sees(ARITHMETIC)) {
      cursor.arithmetic();
    }
    while (!cursor.takes(CLOSER)) {
      boolean separated = cursor.takes(SEMICOLON);
      int before = cursor.next();
      cursor.skipNewlines();
      if (!separated && cursor.next() == before) {
        requireWord();
      }
    }
    block();
  }

  private void cases() {
    Set<Integer> ofAll = new HashSet<>();
    requireWord();
    cursor.skipNewlines();
    requireWord();
    for (cursor.skipNewlines(); !cursor.takes(ESAC); cursor.skipNewlines()) {
      cursor.takes(OPEN);
      do {
        requireWord();
      } while (cursor.takes(PIPE));
      cursor.expect(CLOSE);
      list();
      ofAll.addAll(tails);
      cursor.takes(END_OF_BRANCH);
    }
    tails = ofAll;
  }

  private void test() {
    do {
      cursor.skipNewlines();
    } while (cursor.takes(OPERATOR) || !requireWord().equals("]]"));
  }

  private String requireWord() {
    String word = cursor.word();
    if (word.isEmpty()) {
      throw new Cursor.Unreadable();
    }
    return word;
  }

  /** {@code $(<file)} works only as it stands. */
  private void substitution() {
    int line = cursor.line();
    if (!cursor.takes(READS_FILE)) {
      edits.add(new Edit(cursor.next(), 0, least -> call("watch", line, least), 1));
      Set<Integer> outer = tails;
      list();
      tails = outer;
    }
  }

  /** {@code ranksum_resume} restores {@code $?}, at which {@code set -e} must not stop. */
  private static String call(String function, int line, int least) {
    return "ranksum_" + function + " " + line + " " + least + "; ranksum_resume && :; ";
  }

  /** From one edit on, exit codes below {@code least} are no failures. */
  private void allow(int first, int least) {
    edits
        .subList(first, edits.size())
        .replaceAll(
            one -> new Edit(one.at(), one.length(), one.text(), Math.max(least, one.least())));
  }

  /** Of the edits at one place, the earlier in the list comes first. */
  private void wrap(Span span, IntFunction<String> before, String after) {
    edits.add(span.edits(), new Edit(span.start(), 0, before, 1));
    edits.add(edit(span.end(), 0, after));
  }

  private void append(String more) {
    edits.add(edit(cursor.end(), 0, more));
  }

  private static Edit edit(int at, int length, String replacement) {
    return new Edit(at, length, least -> replacement, 1);
  }

  private static Pattern reserved(String words) {
    return Pattern.compile("(?:" + words + ")(?![^\\s;&|<>()])");
  }

  private static Pattern either(Pattern one, String other) {
    return Pattern.compile(one.pattern() + "|" + other);
  }
}
