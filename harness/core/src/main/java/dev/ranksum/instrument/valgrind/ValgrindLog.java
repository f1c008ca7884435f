package dev.ranksum.instrument.valgrind;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.ranksum.input.Source;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * What Valgrind has said of one process. Each finding is a phrase that follows a program's name.
 */
public record ValgrindLog(String text) {
  /** What matters comes last. */
  private static final int MOST_BYTES = 1 << 18;

  private static final Pattern SIGNAL =
      Pattern.compile(
          "Process terminating with default action of signal \\d+ \\((\\w+)\\)(?:(?s:.*?) at 0x\\w+: (\\S+))?");

  /** A process brings these on itself, so they come at the same point of each launch. */
  private static final Set<String> OWN_SIGNALS =
      Set.of("SIGABRT", "SIGSEGV", "SIGBUS", "SIGFPE", "SIGTRAP", "SIGILL", "SIGPIPE");

  private static final Set<String> FAULTS = Set.of("SIGSEGV", "SIGBUS", "SIGFPE");
  private static final Pattern FRAME = Pattern.compile(" (?:at|by) 0x\\w+: (.*)");
  private static final int MOST_FRAMES = 3;

  /** The functions of libc in which a process sleeps. */
  private static final Pattern WAITING =
      Pattern.compile(
          "_*(libc_)?(read|recv(from|msg)?|accept4?|p?poll|p?select|epoll_p?wait|wait(4|pid|id)|(clock_)?nanosleep|pause|sig(suspend|timedwait)|(do_)?futex\\w*|syscall_cancel\\w*)(@.*|\\..*)?");

  /** The first byte of every AVX-512 instruction is 0x62. */
  private static final Pattern UNKNOWN_INSTRUCTION =
      Pattern.compile("unhandled instruction bytes: (0x62)?|disInstr\\(\\w+\\): unhandled");

  private static final Pattern SETUID =
      Pattern.compile("Can't execute setuid\\S* executable: (.*)");
  private static final Pattern GIVES_UP =
      Pattern.compile(
          "(?m)^(?:==\\d+== )?(?:[vV]algrind|vex|Callgrind|Memcheck): +(?!Unrecognised)(\\S.*)");

  public static ValgrindLog read(Source source) throws IOException {
    try (InputStream in = Files.newInputStream(source.path())) {
      in.skipNBytes(Math.max(0, Files.size(source.path()) - MOST_BYTES));
      return new ValgrindLog(new String(in.readNBytes(MOST_BYTES), UTF_8));
    }
  }

  /** What the program does natively, and could not do under Valgrind. */
  public Optional<String> obstacle() {
    return find(SETUID)
        .map(
            found ->
                "starts "
                    + Words.printable(found.group(1))
                    + ", which is setuid or has capabilities, so Valgrind cannot run it. To run it without Valgrind, add its name to the collector's \"ignore\".")
        .or(() -> find(SIGNAL).flatMap(signal -> unknownInstruction()));
  }

  /** Why a launch may have failed. */
  Optional<String> failure() {
    return obstacle()
        .or(this::unknownInstruction)
        .or(
            () ->
                find(GIVES_UP)
                    .map(
                        found ->
                            found.group(1).contains("debuginfo reader")
                                ? "has debug data that this Valgrind cannot read. Before 3.20, it cannot read Clang's DWARF 5: build with -gdwarf-4, or get a newer Valgrind."
                                : "made Valgrind give up: "
                                    + Words.printable(Words.shortened(found.group(1), 200))))
        .or(this::crash);
  }

  /** An abort begins in the C library, and its cause is in the program's own output. */
  private Optional<String> crash() {
    return find(SIGNAL)
        .filter(signal -> FAULTS.contains(signal.group(1)))
        .map(
            signal ->
                "got "
                    + signal.group(1)
                    + FRAME
                        .matcher(text)
                        .region(signal.start(), text.length())
                        .results()
                        .limit(MOST_FRAMES)
                        .map(
                            frame -> " in " + Words.printable(Words.shortened(frame.group(1), 120)))
                        .collect(joining(", called"))
                    + ".");
  }

  /** The signal that another process or a timer ended this one with, while it was at work. */
  public Optional<String> interruption() {
    return find(SIGNAL)
        .filter(found -> !OWN_SIGNALS.contains(found.group(1)))
        .filter(found -> found.group(2) == null || !WAITING.matcher(found.group(2)).matches())
        .map(found -> found.group(1));
  }

  private Optional<String> unknownInstruction() {
    return find(UNKNOWN_INSTRUCTION)
        .map(
            found ->
                found.group(1) != null
                    ? "met an AVX-512 instruction, which Valgrind cannot run. Build this case without them: -march=x86-64-v3 in place of -march=native."
                    : "met an instruction that Valgrind cannot run. Build this case for an older processor, without -march=native, or get a newer Valgrind.");
  }

  private Optional<MatchResult> find(Pattern pattern) {
    return pattern.matcher(text).results().findFirst();
  }
}
