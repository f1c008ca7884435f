package dev.ranksum.instrument.memcheck;

import static dev.ranksum.profile.code.DefectReport.words;

import dev.ranksum.instrument.memcheck.MemcheckError.Remark;
import dev.ranksum.profile.code.DefectReport;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Decides whether an error is the program's, and tells it as a defect. Memory and values belong to
 * the code that made them. So an error in MPI or Python is the program's if the memory is.
 */
record ErrorOwner(MemcheckError error) {
  private static final String UNINITIALISED = "uninitialised value";
  private static final String READ = "invalid read";
  private static final String WRITE = "invalid write";

  private static final Pattern SIZE = Pattern.compile("of size (\\d{1,9})$");
  private static final Pattern BESIDE_A_BLOCK =
      Pattern.compile("is (\\S+ bytes \\w+) a block of size (\\S+) (alloc|free)'d");

  /** A compiler may assign a struct to itself with memcpy. */
  private static final Pattern COPY_TO_ITSELF = Pattern.compile("memcpy\\((\\w+), \\1,");

  /** The system calls that fill a buffer. */
  private static final Pattern FILLS =
      Pattern.compile("Syscall param (socketcall\\.)?(p?read|recv|process_vm_readv\\(l)");

  /** MPI allocates what these give to the program. */
  private static final Pattern FOR_THE_PROGRAM = Pattern.compile("MPI_(Alloc_mem|Win_allocate)");

  /** These get no buffer from the program. */
  private static final Pattern OF_MPI_ALONE =
      Pattern.compile("MPI_(Session_)?([Ii]nit|[Ff]inal).*");

  /** The program's errors among those of one process. */
  static List<DefectReport> among(List<MemcheckError> errors, Set<Integer> ranks) {
    Map<List<Object>, ErrorOwner> firstInCall = new HashMap<>();
    List<DefectReport> found = new ArrayList<>();
    for (MemcheckError error : errors) {
      ErrorOwner owner = new ErrorOwner(error);
      if (!owner.isAnError() || !owner.isThePrograms() || owner.repeatsOneOf(errors)) {
        continue;
      }
      // A copy that has run past one block goes on into others, which are not at fault.
      ErrorOwner told =
          owner.isAnAccessInMpi()
              ? firstInCall.computeIfAbsent(
                  List.of(owner.kind(), error.stack().own()), unused -> owner)
              : owner;
      found.add(new DefectReport(told.kind(), told.sentence(), ranks, error.times()));
    }
    return found;
  }

  /** An error without its caller adds nothing to one that has it, about the same memory. */
  private boolean repeatsOneOf(List<MemcheckError> errors) {
    return error.stack().isCutShort()
        && errors.stream()
            .map(ErrorOwner::new)
            .anyMatch(
                other ->
                    other.kind().equals(kind())
                        && other.memory().equals(memory())
                        && other.isAnError()
                        && other.error.stack().isTheProgramsDoing());
  }

  private List<Stack> memory() {
    return error.remarks().stream().map(Remark::stack).toList();
  }

  /** The padding of a struct is never set, and is sent and written with the rest. */
  private boolean isAnError() {
    return !error.kind().startsWith("Leak_")
        && !error.what().contains("points to uninitialised")
        && !COPY_TO_ITSELF.matcher(error.what()).find();
  }

  /** Baselines have these words. */
  private String kind() {
    return switch (error.kind()) {
      case "InvalidRead" -> READ;
      case "InvalidWrite" -> WRITE;
      case "InvalidFree", "MismatchedFree" -> "invalid free";
      case "UninitCondition", "UninitValue" -> UNINITIALISED;
      case "Overlap" -> "overlapping copy";
      case "SyscallParam" ->
          error.what().contains("uninitialised")
              ? UNINITIALISED
              : FILLS.matcher(error.what()).lookingAt() ? WRITE : READ;
      default -> "memory error";
    };
  }

  private boolean isThePrograms() {
    Stack stack = error.stack();
    if (kind().equals(UNINITIALISED)) {
      return origin().map(this::isMadeByTheProgram).orElse(stack.isTheProgramsDoing());
    }
    if (stack.isTheProgramsDoing()) {
      return true;
    }
    return allocation().isPresent()
        ? error.remarks().stream().anyMatch(this::isMadeByTheProgram)
        : !stack.own().isEmpty()
            && stack.mpiCall().filter(OF_MPI_ALONE.asMatchPredicate().negate()).isPresent();
  }

  private boolean isMadeByTheProgram(Remark remark) {
    Stack made = remark.stack();
    // A variable on the stack has one frame, which does not show that MPI called its library.
    if (remark.text().endsWith("stack allocation") && error.stack().isInMpi()) {
      return made.isTheProgramsDoing()
          && error.stack().own().stream()
              .anyMatch(frame -> frame.object().equals(made.own().get(0).object()));
    }
    return made.isTheProgramsDoing()
        || (!made.own().isEmpty()
            && made.mpiCall().filter(FOR_THE_PROGRAM.asMatchPredicate()).isPresent());
  }

  private boolean isAnAccessInMpi() {
    return isAnAccess() && error.stack().isInMpi();
  }

  private boolean isAnAccess() {
    return kind().equals(READ) || kind().equals(WRITE);
  }

  private Optional<Remark> origin() {
    return error.remarkWith("Uninitialised value was created");
  }

  private Optional<Remark> allocation() {
    return error.remarkWith("alloc'd").filter(remark -> !remark.stack().frames().isEmpty());
  }

  /**
   * MPI moves a message during whichever call comes next. So what happens inside MPI is known by
   * the line that made the memory, if that is the program's.
   */
  private List<DefectReport.Part> sentence() {
    Stack stack = error.stack();
    Optional<Remark> made = origin().or(this::allocation).filter(this::isMadeByTheProgram);
    boolean byItsMemory = made.isPresent() && (isAnAccessInMpi() || stack.own().isEmpty());
    List<DefectReport.Part> parts = new ArrayList<>();
    Optional<String> call = stack.isInMpi() ? stack.mpiCall() : stack.runtimeCall();
    // The size of an access in a library tells nothing of the program.
    parts.add(
        words(call.map(name -> (isAnAccess() ? "" : deed() + " ") + "in " + name).orElse(deed())));
    if (!stack.own().isEmpty()) {
      parts.addAll(List.of(words(" at "), stack.site(!byItsMemory)));
    }
    for (Remark remark : error.remarks()) {
      boolean placed = !remark.stack().own().isEmpty();
      parts.add(words(wordsFor(remark, placed)));
      if (placed) {
        parts.add(remark.stack().site(byItsMemory && made.equals(Optional.of(remark))));
      }
    }
    return parts;
  }

  private String deed() {
    Matcher size = SIZE.matcher(error.what());
    return switch (error.kind()) {
      case "UninitCondition" -> "it decides a branch";
      case "UninitValue" -> "it is used";
      case "InvalidFree" -> "no live block begins at the address that is freed";
      case "MismatchedFree" ->
          "malloc, new and new[] are not paired with free, delete and delete[]";
      case "Overlap" -> "source and destination overlap";
      case "SyscallParam" -> "a system call's argument";
      default -> size.find() ? Words.count(Long.parseLong(size.group(1)), "byte") : error.what();
    };
  }

  /** Without addresses, which differ from run to run. */
  private static String wordsFor(Remark remark, boolean placed) {
    String text = remark.text();
    String at = placed ? " at " : "";
    Matcher block = BESIDE_A_BLOCK.matcher(text);
    if (block.find()) {
      String state = block.group(3).equals("free") ? "freed" : "allocated";
      return ", %s a block of %s bytes that was %s%s"
          .formatted(block.group(1), block.group(2), state, at);
    } else if (text.startsWith("Block was alloc'd")) {
      return placed ? " and allocated at " : "";
    } else if (text.endsWith("stack allocation")) {
      return "; it comes from a local variable" + (placed ? " of the function at " : "");
    } else if (text.startsWith("Uninitialised value was created")) {
      return "; it comes from memory that was allocated" + at;
    } else if (text.contains("not stack'd") || text.contains("unallocated block")) {
      return ", in no block of memory" + at;
    }
    return ", " + text.replaceFirst("^Address \\w+ is ", "") + at;
  }
}
