package dev.ranksum.profile.format.cube;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Xml;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.profile.Series;
import dev.ranksum.profile.format.timing.CallPaths;
import dev.ranksum.text.Words;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipException;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** {@code anchor.xml}: which metrics, call paths and threads the numbers belong to. */
final class Anchor {
  private static final int DEEPEST = 2 * CallPaths.DEEPEST;
  private static final int LONGEST_TEXT = 1 << 20;
  private static final int MOST_ELEMENTS = 2_000_000;
  private static final Set<String> TEXTS =
      Set.of("uniq_name", "dtype", "uom", "name", "rank", "type");

  /**
   * A metric.
   *
   * @param type {@code INCLUSIVE} or {@code EXCLUSIVE} if it is stored, and else how it is derived
   */
  record Metric(int id, String name, String type, String dtype, String unit) {}

  /** A node of the call tree, with the values of parameters that tell it from its siblings. */
  record Call(int region, List<String> parameters, List<Call> children) {}

  /**
   * A thread or a device's stream.
   *
   * @param column its place in a row of values
   */
  record Location(int column, int rank) {}

  private record Group(String name, String type, int rank, String creator, List<Integer> columns) {}

  /** An element whose end has not come yet. */
  private static final class Open {
    final String tag;
    final Map<String, String> values = new HashMap<>();
    final List<Integer> columns = new ArrayList<>();
    @Nullable Call call;

    Open(String tag) {
      this.tag = tag;
    }

    String get(String key) {
      return values.getOrDefault(key, "");
    }
  }

  final List<Metric> metrics = new ArrayList<>();
  final Map<Integer, String> regions = new HashMap<>();
  final List<Call> roots = new ArrayList<>();

  /** In the order of ranks, and in each the main thread first. */
  final List<Location> locations = new ArrayList<>();

  /** Devices that no process is known to have driven. */
  final List<String> strays = new ArrayList<>();

  int columns;

  private final CubeArchive.Member member;
  private final List<Group> groups = new ArrayList<>();
  private final Deque<Open> open = new ArrayDeque<>();
  private final StringBuilder text = new StringBuilder();
  private int calls;
  private int line;

  private Anchor(CubeArchive.Member member) {
    this.member = member;
  }

  static Anchor read(CubeArchive archive) throws IOException {
    CubeArchive.Member member =
        archive.member("anchor.xml").orElseThrow(() -> archive.damaged("it has no anchor.xml"));
    Anchor anchor = new Anchor(member);

    try (InputStream in =
        BoundedInputStream.builder()
            .setInputStream(CubeArchive.unpacked(member.stream(0, member.size())))
            .setMaxCount(CubeArchive.mostUnpacked(member.size()))
            .get()) {
      anchor.parse(Xml.of(in));
    } catch (XMLStreamException | ZipException | EOFException e) {
      throw anchor.error("this is not well-formed XML");
    }
    anchor.placeLocations();
    return anchor;
  }

  private void parse(XMLStreamReader xml) throws XMLStreamException {
    open.push(new Open(""));
    while (xml.hasNext()) {
      int event = xml.next();
      line = Math.max(line, xml.getLocation().getLineNumber());
      if (event == XMLStreamConstants.START_ELEMENT) {
        start(xml);
      } else if (event == XMLStreamConstants.END_ELEMENT) {
        end(open.pop());
      } else if (xml.isCharacters() && TEXTS.contains(open.element().tag)) {
        text.append(xml.getText());
        require(text.length() <= LONGEST_TEXT, "a name is longer than 1 MB");
      }
    }
  }

  private void start(XMLStreamReader xml) {
    Open parent = open.element();
    Open element = new Open(xml.getLocalName());
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      element.values.put(
          "@" + xml.getAttributeLocalName(i).toLowerCase(Locale.ROOT), xml.getAttributeValue(i));
    }
    open.push(element);
    text.setLength(0);
    require(open.size() <= DEEPEST, "elements are nested too deeply");
    if (element.tag.equals("cnode")) {
      require(++calls <= Series.MOST, "there are too many call paths");
      element.call = new Call(whole(element, "@calleeid"), new ArrayList<>(), new ArrayList<>());
      (parent.call == null ? roots : parent.call.children()).add(element.call);
    }
  }

  /** Cube before 4.2 has {@code process} and {@code thread} for a group and its locations. */
  private void end(Open element) {
    Open parent = open.element();
    switch (element.tag) {
      case "metric" ->
          metrics.add(
              new Metric(
                  whole(element, "@id"),
                  element.get("uniq_name"),
                  element.values.getOrDefault("@type", "EXCLUSIVE"),
                  element.get("dtype"),
                  element.get("uom")));
      case "region" ->
          require(
              regions.put(whole(element, "@id"), element.get("name")) == null,
              "two regions have one id");
      case "parameter" -> {
        if (parent.call != null) {
          parent.call.parameters().add(element.get("@parkey") + "=" + element.get("@parvalue"));
        }
      }
      case "attr" -> {
        if (element.get("@key").equals("Creating location group")) {
          parent.values.put("creator", element.get("@value"));
        }
      }
      case "location", "thread" -> {
        parent.columns.add(whole(element, "@id"));
        columns++;
      }
      case "locationgroup", "process" ->
          groups.add(
              new Group(
                  element.get("name"),
                  element.values.getOrDefault("type", "process"),
                  whole(element, "rank"),
                  element.get("creator"),
                  element.columns));
      default -> {
        if (TEXTS.contains(element.tag)) {
          parent.values.put(element.tag, text.toString().strip());
        }
      }
    }
    require(
        columns + groups.size() + regions.size() + metrics.size() <= MOST_ELEMENTS,
        "there are more than 2 million threads, processes, regions and metrics");
  }

  private void placeLocations() {
    require(!roots.isEmpty() && columns > 0, "there is no call tree, or no thread");
    Map<String, Integer> processes = new HashMap<>();
    BitSet ranks = new BitSet();
    for (Group group : groups) {
      if (group.type().equals("process")) {
        require(!ranks.get(group.rank()), "two processes have rank " + group.rank());
        ranks.set(group.rank());
        processes.put(group.name(), group.rank());
      }
    }
    BitSet taken = new BitSet();
    groups.sort(Comparator.comparing(group -> !group.type().equals("process")));
    for (Group group : groups) {
      int rank =
          group.type().equals("process")
              ? group.rank()
              : processes.getOrDefault(group.creator(), -1);
      for (int column : group.columns()) {
        require(column < columns && !taken.get(column), "the threads' ids do not run from 0");
        taken.set(column);
        if (rank >= 0) {
          locations.add(new Location(column, rank));
        }
      }
      if (rank < 0) {
        strays.add(group.name());
      }
    }
    require(taken.cardinality() == columns && !locations.isEmpty(), "a thread has no process");
    locations.sort(Comparator.comparingInt(Location::rank));
  }

  private int whole(Open element, String key) {
    String value = element.get(key);
    require(
        Fields.isDigits(value) && value.length() < 8,
        "<" + element.tag + "> has " + Words.quoted(value) + " for its " + key.replace("@", ""));
    return Integer.parseInt(value);
  }

  private void require(boolean condition, String otherwise) {
    if (!condition) {
      throw error(otherwise);
    }
  }

  private CaseFailure error(String fault) {
    return member.error("line " + Math.max(1, line) + ": " + fault);
  }
}
