package dev.ranksum.scenario.yaml;

import static java.util.Objects.requireNonNull;

import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.text.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * A YAML mapping. Values stay the text that was typed, so {@code 1.10} and {@code no} reach a
 * command unchanged.
 */
public final class Mapping implements Settings {
  static final String QUOTE_BRACES =
      "YAML reads a value that starts with {{ as a map: put the whole value in quotes, as in \"{{ name }} ...\".";

  private final YamlFile file;
  private final @Nullable Mark start;
  private final Map<String, NodeTuple> entries;

  private Mapping(YamlFile file, @Nullable Mark start, Map<String, NodeTuple> entries) {
    this.file = file;
    this.start = start;
    this.entries = entries;
  }

  /**
   * Reads a file.
   *
   * @param name the file as messages show it
   */
  public static Mapping read(Path path, String name) {
    return new YamlFile(path, name).read();
  }

  /** Reads a file that need not exist. */
  public static Mapping readIfPresent(Path path, String name) {
    return Files.exists(path) ? read(path, name) : empty(new YamlFile(path, name));
  }

  /** Reads a text that ships with Ranksum. */
  public static Mapping parse(String text, String name) {
    return new YamlFile(Path.of(name), name).parse(text);
  }

  static Mapping empty(YamlFile file) {
    return new Mapping(file, null, Map.of());
  }

  static Mapping of(YamlFile file, Node node, String what) {
    if (!(node instanceof MappingNode mapping)) {
      throw file.error(
          node, what + " must be a map of keys and values (key: value), not " + shape(node) + ".");
    }
    Map<String, NodeTuple> entries = new LinkedHashMap<>();
    List<Node> merged = new ArrayList<>();
    for (NodeTuple entry : mapping.getValue()) {
      if (!(entry.getKeyNode() instanceof ScalarNode key)) {
        throw file.error(node, QUOTE_BRACES);
      }
      if (key.getTag().equals(Tag.MERGE)) {
        merged.addAll(items(entry.getValueNode()));
        continue;
      }
      NodeTuple earlier = entries.put(key.getValue(), entry);
      if (earlier != null) {
        int line = earlier.getKeyNode().getStartMark().getLine() + 1;
        throw file.error(
            key,
            "duplicate key "
                + Words.quoted(key.getValue())
                + ", first on line "
                + line
                + ". Keep one of them.");
      }
    }
    merged.forEach(
        other -> of(file, other, "what << merges").entries.forEach(entries::putIfAbsent));
    return new Mapping(file, node.getStartMark(), entries);
  }

  /** The folder that relative paths in this mapping start from. */
  public Path folder() {
    return requireNonNull(file.path().getParent());
  }

  /** The file that a key names. */
  public Path existingFile(String key, String path, Project project) {
    Path found = folder().resolve(path).normalize();
    if (!Files.isRegularFile(found)) {
      throw error(
          key,
          "there is no file "
              + project.show(found)
              + ". Give its path from the folder of this file.");
    }
    return found;
  }

  public boolean sharesFileWith(Mapping other) {
    return file.path().equals(other.file.path());
  }

  public String place() {
    return file.place(start);
  }

  /** Where the value of a key stands. */
  public String place(String key) {
    return file.place(value(key).map(Node::getStartMark).orElse(start));
  }

  public boolean has(String key) {
    return entries.containsKey(key);
  }

  public boolean isList(String key) {
    return value(key).filter(SequenceNode.class::isInstance).isPresent();
  }

  public boolean isMap(String key) {
    return value(key).filter(MappingNode.class::isInstance).isPresent();
  }

  @Override
  public Set<String> keys() {
    return entries.keySet();
  }

  @Override
  public Optional<String> text(String key) {
    return value(key).map(node -> scalar(key, node));
  }

  @Override
  public List<String> texts(String key) {
    return value(key).stream()
        .flatMap(node -> items(node).stream())
        .map(node -> scalar(key, node))
        .toList();
  }

  /** The mapping under a key; an empty one if the key is absent. */
  public Mapping mapping(String key) {
    return value(key).map(node -> of(file, node, "\"" + key + "\"")).orElseGet(() -> empty(file));
  }

  public List<Mapping> mappings(String key) {
    return value(key).stream()
        .flatMap(node -> items(node).stream())
        .map(node -> of(file, node, "each entry of \"" + key + "\""))
        .toList();
  }

  /** The same, where an entry that is one word or sentence is the value of {@code bare}. */
  public List<Mapping> mappings(String key, String bare) {
    return value(key).stream()
        .flatMap(node -> items(node).stream())
        .map(
            node ->
                node instanceof ScalarNode word && !word.getValue().isEmpty()
                    ? new Mapping(
                        file, node.getStartMark(), Map.of(bare, new NodeTuple(node, node)))
                    : of(file, node, "each entry of \"" + key + "\""))
        .toList();
  }

  @Override
  public InputException error(String key, String message) {
    return value(key).map(node -> file.error(node, message)).orElseGet(() -> error(message));
  }

  public InputException error(String message) {
    return new InputException(place() + ": " + message);
  }

  @Override
  public InputException unknownKey(String key, String message) {
    return file.error(requireNonNull(entries.get(key)).getKeyNode(), message);
  }

  private Optional<Node> value(String key) {
    return Optional.ofNullable(entries.get(key)).map(NodeTuple::getValueNode);
  }

  private String scalar(String key, Node node) {
    if (node instanceof MappingNode map
        && map.getValue().stream().anyMatch(entry -> entry.getKeyNode() instanceof MappingNode)) {
      throw file.error(node, QUOTE_BRACES);
    }
    if (!(node instanceof ScalarNode scalar)) {
      throw file.error(
          node,
          "\""
              + key
              + "\" takes a single value here, not "
              + shape(node)
              + ". If it is meant as text, put it in quotes.");
    }
    if (scalar.isPlain() && scalar.getValue().isEmpty()) {
      throw file.error(node, "\"" + key + "\" has no value. Give one, or remove the key.");
    }
    if (scalar.getValue().indexOf('\0') >= 0) {
      throw file.error(
          node, "\"" + key + "\" holds a NUL character, which no command can carry. Remove it.");
    }
    return scalar.getValue();
  }

  private static List<Node> items(Node node) {
    return node instanceof SequenceNode sequence ? sequence.getValue() : List.of(node);
  }

  private static String shape(Node node) {
    if (node instanceof ScalarNode scalar) {
      return scalar.getValue().isEmpty() ? "nothing" : Words.quoted(scalar.getValue());
    }
    return node instanceof SequenceNode ? "a list" : "a map";
  }
}
