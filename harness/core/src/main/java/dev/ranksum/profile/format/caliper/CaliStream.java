package dev.ranksum.profile.format.caliper;

import dev.ranksum.profile.format.timing.CallPaths;
import dev.ranksum.profile.format.timing.PrintedReport;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A {@code .cali} file: a tree of nodes that defines attributes and contexts, and rows that refer
 * to it.
 */
final class CaliStream {
  private static final String START = "__rec=";
  private static final int MOST_NODES = 1_000_000;
  private static final int LONGEST_CHAIN = 5 * CallPaths.DEEPEST;

  /** The built-in nodes: types, and the attributes that describe attributes. */
  private static final List<String> BUILT_IN =
      List.of("usr", "int", "uint", "string", "addr", "double", "bool", "type", "", "", "", "ptr");

  private static final Set<String> NUMERIC = Set.of("int", "uint", "double");
  private static final String NAME = "8";
  private static final String TYPE = "9";
  private static final String PROPERTIES = "10";
  private static final int HIDDEN = 128;
  private static final int NESTED = 256;
  private static final int GLOBAL = 512;

  private record Node(String attribute, String data, @Nullable Node parent, int depth) {}

  private record Attribute(
      String name, boolean numeric, int properties, Optional<ColumnMeaning> quantity) {
    boolean is(int property) {
      return (properties & property) != 0;
    }
  }

  private final PrintedReport report;
  private final CaliperProfile profile;
  private final Map<String, Node> nodes = new HashMap<>();
  private final Map<String, Attribute> attributes = new HashMap<>();
  private boolean hasGlobals;

  CaliStream(PrintedReport report, CaliperProfile profile) {
    this.report = report;
    this.profile = profile;
    for (int id = 0; id < BUILT_IN.size(); id++) {
      nodes.put(Integer.toString(id), new Node(TYPE, BUILT_IN.get(id), null, 0));
    }
  }

  static boolean isRecord(String line) {
    return line.contains(START + "node,id=");
  }

  void read() throws IOException {
    report.followThisRank();
    profile.startSource(report::error);
    do {
      if (report.text().startsWith(START)) {
        report.requireLineEnd();
        readRecord(split(report.text()));
      } else {
        report.requireWhole(
            !report.line().contains(",attr=") && !report.line().contains(",ref="),
            "the line is no record");
      }
    } while (report.next());
    if (!hasGlobals) {
      profile.note(
          "a .cali file has no record of globals, which usually ends one. It may be cut short.");
    }
    profile.endSource();
  }

  private void readRecord(Map<String, List<String>> record) {
    switch (one(record, "__rec")) {
      case "node" -> define(record);
      case "ctx" -> {
        Row row = new Row(report::error);
        forEachEntry(record, (attribute, data) -> add(row, attribute, data));
        profile.add(row);
      }
      case "globals" -> {
        hasGlobals = true;
        forEachEntry(record, (attribute, data) -> profile.global(attribute.name(), data));
      }
      default -> throw report.unknownRow("a .cali file");
    }
  }

  private static void add(Row row, Attribute attribute, String data) {
    if (attribute.is(HIDDEN) || (attribute.is(GLOBAL) && !attribute.name().equals("mpi.rank"))) {
      return;
    }
    if (attribute.is(NESTED)) {
      row.addRegion(data);
    } else if (attribute.numeric()) {
      row.addNumber(attribute.name(), attribute.quantity(), data);
    } else {
      row.addText(attribute.name(), data);
    }
  }

  private void forEachEntry(
      Map<String, List<String>> record, BiConsumer<Attribute, String> action) {
    List<String> ids = record.getOrDefault("attr", List.of());
    List<String> data = record.getOrDefault("data", List.of());
    report.requireWhole(
        ids.size() == data.size()
            && Set.of("__rec", "ref", "attr", "data").containsAll(record.keySet()),
        "the record's attributes and values do not pair up");
    for (String reference : record.getOrDefault("ref", List.of())) {
      for (Node node : chain(node(reference))) {
        if (!isBuiltIn(node.attribute())) {
          action.accept(attribute(node.attribute()), node.data());
        }
      }
    }
    for (int i = 0; i < ids.size(); i++) {
      action.accept(attribute(ids.get(i)), data.get(i));
    }
  }

  private static boolean isBuiltIn(String attribute) {
    return attribute.equals(NAME) || attribute.equals(TYPE) || attribute.equals(PROPERTIES);
  }

  private void define(Map<String, List<String>> record) {
    report.requireWhole(
        Set.of("__rec", "id", "attr", "data", "parent").containsAll(record.keySet()),
        "the node has an unknown key");
    Node parent = record.containsKey("parent") ? node(one(record, "parent")) : null;
    Node node =
        new Node(
            one(record, "attr"),
            record.containsKey("data") ? one(record, "data") : "",
            parent,
            parent == null ? 0 : parent.depth() + 1);
    if (node.depth() > LONGEST_CHAIN || nodes.size() > MOST_NODES) {
      throw report.error("the tree of contexts is too deep or too large.");
    }
    String id = one(record, "id");
    nodes.put(id, node);
    if (node.attribute().equals(NAME)) {
      attributes.put(id, describe(node));
    }
  }

  private Attribute describe(Node name) {
    Map<String, String> facts = new HashMap<>();
    for (Node node : chain(name)) {
      facts.put(
          isBuiltIn(node.attribute()) ? node.attribute() : attribute(node.attribute()).name(),
          node.data());
    }
    String properties = facts.getOrDefault(PROPERTIES, "0");
    report.requireWhole(
        properties.matches("\\d{1,9}") && facts.containsKey(TYPE),
        "attribute " + Words.quoted(name.data()) + " lacks its type or properties");
    return new Attribute(
        name.data(),
        NUMERIC.contains(facts.getOrDefault(TYPE, "")),
        Integer.parseInt(properties),
        ColumnMeaning.of(
            name.data(),
            facts.getOrDefault("attribute.alias", ""),
            facts.getOrDefault("attribute.unit", "")));
  }

  /** A node and its ancestors, outermost first. */
  private static Deque<Node> chain(Node last) {
    Deque<Node> chain = new ArrayDeque<>();
    for (Node node = last; node != null; node = node.parent()) {
      chain.push(node);
    }
    return chain;
  }

  private Node node(String id) {
    return defined(nodes.get(id), "node", id);
  }

  private Attribute attribute(String id) {
    return defined(attributes.get(id), "attribute", id);
  }

  private <T> T defined(@Nullable T found, String what, String id) {
    if (found == null) {
      throw report.error(
          what
              + " "
              + Words.quoted(id)
              + " is not defined. The file is damaged, or of an unknown layout.");
    }
    return found;
  }

  private String one(Map<String, List<String>> record, String key) {
    List<String> values = record.getOrDefault(key, List.of());
    if (values.size() != 1) {
      throw report.unknownRow("a .cali file");
    }
    return values.get(0);
  }

  /** Splits {@code key=value=value,key=value}, where a backslash escapes the next character. */
  private static Map<String, List<String>> split(String line) {
    Map<String, List<String>> record = new HashMap<>();
    List<String> parts = new ArrayList<>();
    StringBuilder part = new StringBuilder();
    int at = 0;
    while (at <= line.length()) {
      char next = at < line.length() ? line.charAt(at) : ',';
      at++;
      if (next == '\\' && at < line.length()) {
        char escaped = line.charAt(at++);
        part.append(escaped == 'n' ? ' ' : escaped);
      } else if (next == '=' || next == ',') {
        parts.add(part.toString());
        part.setLength(0);
        if (next == ',') {
          record.put(parts.remove(0), parts);
          parts = new ArrayList<>();
        }
      } else {
        part.append(next);
      }
    }
    return record;
  }
}
