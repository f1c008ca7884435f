package dev.ranksum.experiment.reach;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One unit of {@code .debug_line}: its files, and the program that gives its rows. */
final class LineProgram {
  /** The bytes are not those of a line table that can be read. */
  static final class Damaged extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private static final int EXTENDED = 0;
  private static final int COPY = 1;
  private static final int ADVANCE_PC = 2;
  private static final int ADVANCE_LINE = 3;
  private static final int SET_FILE = 4;
  private static final int NEGATE_STMT = 6;
  private static final int CONST_ADD_PC = 8;
  private static final int FIXED_ADVANCE_PC = 9;
  private static final int END_SEQUENCE = 1;
  private static final int SET_ADDRESS = 2;

  private static final int PATH = 1;
  private static final int DIRECTORY_INDEX = 2;

  private static final int FORM_DATA2 = 0x05;
  private static final int FORM_DATA4 = 0x06;
  private static final int FORM_DATA8 = 0x07;
  private static final int FORM_STRING = 0x08;
  private static final int FORM_DATA1 = 0x0b;
  private static final int FORM_UDATA = 0x0f;
  private static final int FORM_DATA16 = 0x1e;
  private static final int FORM_LINE_STRP = 0x1f;

  private final ByteBuffer bytes;
  private final ByteBuffer strings;
  private final int offsetSize;
  private final int instructionSize;
  private final boolean startsAsStatement;
  private final int lineBase;
  private final int lineRange;
  private final int opcodeBase;
  private final byte[] operands;
  private final List<String> files = new ArrayList<>();

  private long address;
  private int file;
  private int line;
  private boolean isStatement;

  /** The linker leaves the rows of code that it has dropped, and gives them no true address. */
  private boolean isDropped;

  /** The last row, of which only the next tells whether it has code. */
  private LineTable.@Nullable Row held;

  private int fileOfHeld;

  /** Reads each unit as it is asked for. */
  static Iterable<LineProgram> unitsOf(ByteBuffer section, ByteBuffer strings) {
    ByteBuffer rest = section.slice().order(ByteOrder.LITTLE_ENDIAN);
    return () ->
        new Iterator<>() {
          @Override
          public boolean hasNext() {
            return rest.hasRemaining();
          }

          @Override
          public LineProgram next() {
            return checked(() -> new LineProgram(rest, strings));
          }
        };
  }

  private static LineProgram checked(Supplier<LineProgram> reading) {
    try {
      return reading.get();
    } catch (BufferUnderflowException
        | IndexOutOfBoundsException
        | IllegalArgumentException
        | NegativeArraySizeException
        | ArithmeticException e) {
      throw new Damaged();
    }
  }

  private LineProgram(ByteBuffer section, ByteBuffer strings) {
    this.strings = strings;
    int length = section.getInt();
    offsetSize = length == -1 ? 8 : 4;
    length = length == -1 ? Math.toIntExact(section.getLong()) : length;
    bytes = section.slice(section.position(), length).order(ByteOrder.LITTLE_ENDIAN);
    section.position(section.position() + length);
    long version = fixed(2);
    if (version < 2 || version > 5) {
      throw new Damaged();
    }
    skip(version == 5 ? 2 : 0);
    int program = Math.toIntExact(fixed(offsetSize) + bytes.position());
    instructionSize = (int) fixed(1);
    skip(version >= 4 ? 1 : 0);
    startsAsStatement = bytes.get() != 0;
    lineBase = bytes.get();
    lineRange = (int) fixed(1);
    opcodeBase = (int) fixed(1);
    operands = new byte[opcodeBase - 1];
    bytes.get(operands);
    if (version == 5) {
      List<String> folders = entries(List.of());
      folders.replaceAll(
          folder -> folder.equals(folders.get(0)) ? folder : join(folders.get(0), folder));
      files.addAll(entries(folders));
    } else {
      readOldFiles();
    }
    bytes.position(program);
  }

  /** By their numbers. A path is relative where the table lacks the compiler's folder. */
  List<String> files() {
    return Collections.unmodifiableList(files);
  }

  /** Before DWARF 5, folders and files count from 1. */
  private void readOldFiles() {
    List<String> folders = new ArrayList<>(List.of(""));
    for (String folder = text(bytes); !folder.isEmpty(); folder = text(bytes)) {
      folders.add(folder);
    }
    files.add("");
    for (String name = text(bytes); !name.isEmpty(); name = text(bytes)) {
      files.add(join(folders.get((int) leb(false)), name));
      leb(false);
      leb(false);
    }
  }

  /** A list of DWARF 5, which says first what each entry holds. */
  private List<String> entries(List<String> folders) {
    int[] formats = new int[2 * (int) fixed(1)];
    for (int i = 0; i < formats.length; i++) {
      formats[i] = (int) leb(false);
    }
    long count = leb(false);
    if (count > bytes.remaining()) {
      throw new Damaged();
    }
    List<String> paths = new ArrayList<>();
    while (paths.size() < count) {
      String name = "";
      String folder = folders.isEmpty() ? "" : folders.get(0);
      for (int i = 0; i < formats.length; i += 2) {
        int form = formats[i + 1];
        if (form == FORM_STRING || form == FORM_LINE_STRP) {
          String text =
              text(form == FORM_STRING ? bytes : strings.position((int) fixed(offsetSize)));
          name = formats[i] == PATH ? text : name;
        } else {
          long number = number(form);
          folder = formats[i] == DIRECTORY_INDEX ? folders.get((int) number) : folder;
        }
      }
      paths.add(join(folder, name));
    }
    return paths;
  }

  private long number(int form) {
    return switch (form) {
      case FORM_DATA1 -> fixed(1);
      case FORM_DATA2 -> fixed(2);
      case FORM_DATA4 -> fixed(4);
      case FORM_DATA8 -> fixed(8);
      case FORM_DATA16 -> fixed(16);
      case FORM_UDATA -> leb(false);
      default -> throw new Damaged();
    };
  }

  private static String join(String folder, String name) {
    return folder.isEmpty() || name.startsWith("/") ? name : folder + "/" + name;
  }

  /** Gives each row with the number of its file. */
  void run(BiConsumer<Integer, LineTable.Row> out) {
    checked(
        () -> {
          reset();
          while (bytes.hasRemaining()) {
            step((int) fixed(1), out);
          }
          return this;
        });
  }

  private void step(int opcode, BiConsumer<Integer, LineTable.Row> out) {
    if (opcode >= opcodeBase) {
      advance((opcode - opcodeBase) / lineRange);
      line += lineBase + (opcode - opcodeBase) % lineRange;
      addRow(out);
      return;
    }
    switch (opcode) {
      case EXTENDED -> extended(out);
      case COPY -> addRow(out);
      case ADVANCE_PC -> advance(leb(false));
      case ADVANCE_LINE -> line += (int) leb(true);
      case SET_FILE -> file = (int) leb(false);
      case NEGATE_STMT -> isStatement = !isStatement;
      case CONST_ADD_PC -> advance((255 - opcodeBase) / lineRange);
      case FIXED_ADVANCE_PC -> address += fixed(2);
      default -> {
        for (int i = 0; i < operands[opcode - 1]; i++) {
          leb(false);
        }
      }
    }
  }

  private void extended(BiConsumer<Integer, LineTable.Row> out) {
    int length = Math.toIntExact(leb(false)) - 1;
    long opcode = fixed(1);
    if (opcode == SET_ADDRESS) {
      address = fixed(length);
      isDropped |= held == null && address <= 1;
    } else {
      skip(length);
    }
    if (opcode == END_SEQUENCE) {
      addRow(out);
      reset();
    }
  }

  private void advance(long instructions) {
    address += instructions * instructionSize;
  }

  private void addRow(BiConsumer<Integer, LineTable.Row> out) {
    if (held != null && !isDropped) {
      out.accept(
          fileOfHeld,
          new LineTable.Row(held.address(), address, held.line(), held.startsAStatement()));
    }
    held = new LineTable.Row(address, address, line, isStatement);
    fileOfHeld = file;
  }

  private void reset() {
    address = 0;
    file = 1;
    line = 1;
    isStatement = startsAsStatement;
    isDropped = false;
    held = null;
  }

  private void skip(int count) {
    if (count < 0) {
      throw new Damaged();
    }
    bytes.position(bytes.position() + count);
  }

  private long fixed(int size) {
    long value = 0;
    for (int i = 0; i < size; i++) {
      value |= (bytes.get() & 0xffL) << (8 * i);
    }
    return value;
  }

  /** A number with seven bits in each byte. */
  private long leb(boolean signed) {
    long value = 0;
    int shift = 0;
    byte next;
    do {
      next = bytes.get();
      value |= (next & 0x7fL) << shift;
      shift += 7;
    } while (next < 0);
    return signed && (next & 0x40) != 0 && shift < Long.SIZE ? value | (-1L << shift) : value;
  }

  private static String text(ByteBuffer from) {
    int end = from.position();
    while (from.get(end) != 0) {
      end++;
    }
    byte[] text = new byte[end - from.position()];
    from.get(text).get();
    return new String(text, UTF_8);
  }
}
