package dev.ranksum.scenario.yaml;

import dev.ranksum.model.InputException;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * One YAML file. It is read with the parser beneath Jackson's YAML module, because Jackson's own
 * tree drops line numbers and does not resolve aliases.
 */
record YamlFile(Path path, String name) {
  private static final int MOST_CHARACTERS = 3_000_000;
  private static final int MOST_VALUES = 1_000_000;
  private static final int DEEPEST = 50;

  Mapping read() {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(MOST_CHARACTERS);
    options.setNestingDepthLimit(DEEPEST);
    options.setMaxAliasesForCollections(MOST_VALUES);
    try (Reader text = new UnicodeReader(Files.newInputStream(path))) {
      if (Files.size(path) > MOST_CHARACTERS) {
        throw new InputException(
            name + ": the file is larger than 3 MB. Split it into several scenarios.");
      }
      Node root = new Yaml(options).compose(text);
      if (root == null) {
        return Mapping.empty(this);
      }
      expandedSize(root, new IdentityHashMap<>(), 0);
      return Mapping.of(this, root, "the file");
    } catch (MarkedYAMLException e) {
      throw new InputException(
          place(e.getProblemMark()) + ": not valid YAML: " + e.getProblem() + ". " + advice(e), e);
    } catch (YAMLException e) {
      String cause =
          e.getCause() instanceof IOException
              ? "it is not text in UTF-8. Save it as UTF-8"
              : e.getMessage();
      throw new InputException(name + ": not valid YAML: " + cause + ".", e);
    } catch (IOException e) {
      throw new InputException("cannot read " + Words.cause(e), e);
    }
  }

  Mapping parse(String text) {
    return text.isEmpty()
        ? Mapping.empty(this)
        : Mapping.of(this, new Yaml().compose(new StringReader(text)), "the file");
  }

  String place(@Nullable Mark mark) {
    return mark == null
        ? name + ":1:1"
        : name + ":" + (mark.getLine() + 1) + ":" + (mark.getColumn() + 1);
  }

  InputException error(Node node, String message) {
    return new InputException(place(node.getStartMark()) + ": " + message);
  }

  private static String advice(MarkedYAMLException error) {
    String line = error.getProblemMark() == null ? "" : error.getProblemMark().get_snippet(0, 400);
    if (line.matches("(?s).*[:,\\[-]\\s*\\{\\{.*")) {
      return Mapping.QUOTE_BRACES;
    }
    if (line.matches("(?s)(<<<<<<<|=======|>>>>>>>).*")) {
      return "Resolve the merge conflict.";
    }
    if (error.getProblem().contains("\\t")) {
      return "Indent with spaces, not tabs.";
    }
    return "Check the indentation, and put a value in single quotes if it holds \": \" or a backslash, or starts with * or [.";
  }

  /** Counts values as if every alias were written out, without writing any out. */
  private long expandedSize(Node node, IdentityHashMap<Node, Long> known, int depth) {
    Long counted = known.get(node);
    if (counted != null) {
      return counted;
    }
    if (depth > DEEPEST) {
      throw error(
          node,
          "an alias refers to itself, or aliases nest more than "
              + DEEPEST
              + " deep. Write the values out.");
    }
    long size = 1;
    if (node instanceof SequenceNode sequence) {
      for (Node item : sequence.getValue()) {
        size += expandedSize(item, known, depth + 1);
      }
    } else if (node instanceof MappingNode mapping) {
      for (NodeTuple entry : mapping.getValue()) {
        size += expandedSize(entry.getValueNode(), known, depth + 1);
      }
    }
    if (size > MOST_VALUES) {
      throw error(
          node,
          "aliases expand to more than "
              + Words.count(MOST_VALUES, "value")
              + ". Use fewer aliases.");
    }
    known.put(node, size);
    return size;
  }
}
