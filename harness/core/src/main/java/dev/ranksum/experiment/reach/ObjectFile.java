package dev.ranksum.experiment.reach;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ranksum.text.Resource;
import dev.ranksum.text.Shell;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.apache.commons.io.FilenameUtils;

/**
 * The parts of a program or a library that tell of its sources.
 *
 * @param units the names of the files that it was compiled from, also without {@code -g}
 * @param isAnMpi whether it is MPI itself
 * @param merged the address of each function that shares its code with another, by its name
 * @param lines the section {@code .debug_line}; empty if it has none
 * @param strings the section {@code .debug_line_str}
 */
record ObjectFile(
    Set<String> units,
    boolean isAnMpi,
    Map<String, Long> merged,
    ByteBuffer lines,
    ByteBuffer strings) {
  private static final String SCRIPT = Resource.text(ObjectFile.class, "object.sh");
  private static final String UNIT = "ranksum unit ";
  private static final Pattern MERGED =
      Pattern.compile("ranksum merged (\\p{XDigit}{1,16}) (\\S+)");
  private static final Pattern SECTION = Pattern.compile("ranksum section (\\S+) (\\d{1,9}) (.*)");

  /** ELF's header of a compressed section has the method, and then the whole size. */
  private static final int HEADER = 24;

  private static final int ZLIB = 1;

  static String scriptFor(String object) {
    return "set -- " + Shell.quote(object) + "\n" + SCRIPT;
  }

  /** Reads what the script has printed. */
  static ObjectFile read(Path output) throws IOException {
    ByteBuffer bytes;
    try (FileChannel file = FileChannel.open(output)) {
      bytes = file.map(FileChannel.MapMode.READ_ONLY, 0, file.size());
    }
    Set<String> units = new HashSet<>();
    Map<String, ByteBuffer> sections = new HashMap<>();
    Map<String, Long> merged = new HashMap<>();
    boolean isAnMpi = false;
    for (String line = lineOf(bytes); !line.equals("ranksum end"); line = lineOf(bytes)) {
      Matcher section = SECTION.matcher(line);
      Matcher twin = MERGED.matcher(line);
      if (section.matches()) {
        int size = Math.min(Integer.parseInt(section.group(2)), bytes.remaining());
        ByteBuffer content = bytes.slice(bytes.position(), size);
        bytes.position(bytes.position() + size);
        sections.put(section.group(1), section.group(3).contains("C") ? inflate(content) : content);
      } else if (twin.matches()) {
        long address = Long.parseUnsignedLong(twin.group(1), 16);
        SymbolNames.of(twin.group(2)).forEach(name -> merged.put(name, address));
      } else if (line.startsWith(UNIT)) {
        units.add(FilenameUtils.getName(line.substring(UNIT.length())));
      }
      isAnMpi |= line.equals("ranksum mpi");
    }
    ByteBuffer none = ByteBuffer.allocate(0);
    return new ObjectFile(
        units,
        isAnMpi,
        merged,
        sections.getOrDefault(".debug_line", none),
        sections.getOrDefault(".debug_line_str", none));
  }

  private static String lineOf(ByteBuffer bytes) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    while (bytes.hasRemaining()) {
      byte next = bytes.get();
      if (next == '\n') {
        return line.toString(UTF_8);
      }
      line.write(next);
    }
    throw new IOException("readelf gave no whole answer");
  }

  private static ByteBuffer inflate(ByteBuffer packed) throws IOException {
    packed.order(ByteOrder.LITTLE_ENDIAN);
    if (packed.remaining() < HEADER || packed.getInt(0) != ZLIB || packed.getLong(8) >>> 30 != 0) {
      throw new IOException("a section is not compressed with zlib");
    }
    ByteBuffer whole = ByteBuffer.allocate((int) packed.getLong(8));
    Inflater inflater = new Inflater();
    try {
      inflater.setInput(packed.position(HEADER));
      inflater.inflate(whole);
      return whole.flip();
    } catch (DataFormatException e) {
      throw new IOException(e);
    } finally {
      inflater.end();
    }
  }
}
