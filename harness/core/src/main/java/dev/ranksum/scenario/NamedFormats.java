package dev.ranksum.scenario;

import dev.ranksum.model.Project;
import dev.ranksum.model.spec.NamedFormat;
import dev.ranksum.scenario.template.Variables;
import dev.ranksum.scenario.yaml.Layers;
import dev.ranksum.scenario.yaml.Mapping;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Resource;
import dev.ranksum.text.Words;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The formats that are written as YAML: under {@code formats} in a project, or inside the jar. */
public final class NamedFormats {
  /** Each has a file in the folder {@code formats} beside this class. */
  public static final List<String> SHIPPED = List.of("stream", "hpcg", "mdtest");

  private static final Map<String, Definition> READ = new ConcurrentHashMap<>();

  /**
   * One format as it is written.
   *
   * @param marks lines of which each shows a file to be of this format
   * @param files what its collectors read where neither they nor a scenario name any
   */
  record Definition(
      List<Pattern> marks, List<Glob> files, List<Mapping> collect, List<Mapping> checks) {}

  private final Map<String, Definition> own = new LinkedHashMap<>();
  private final Vocabulary vocabulary;

  NamedFormats(Mapping formats, Vocabulary vocabulary) {
    this.vocabulary = vocabulary;
    for (String name : formats.keys()) {
      if (!name.matches("[A-Za-z][\\w.+-]*")) {
        throw formats.unknownKey(
            name,
            Words.quoted(name)
                + " cannot name a format. Use letters, digits, _ and -, and start with a letter.");
      }
      if (names().stream().anyMatch(name::equalsIgnoreCase)) {
        throw formats.unknownKey(
            name, "there is a format " + Words.quoted(name) + " already. Choose another name.");
      }
      own.put(name, definition(formats, name));
    }
  }

  /** The shipped formats alone. */
  public static NamedFormats shipped(Vocabulary vocabulary) {
    return new NamedFormats(Mapping.parse("", "no file"), vocabulary);
  }

  /** The shipped formats and a project's own. */
  public static NamedFormats of(Project project, Vocabulary vocabulary) {
    Path file = project.settingsFile();
    return new NamedFormats(
        Mapping.readIfPresent(file, project.show(file)).mapping("formats"), vocabulary);
  }

  private static Definition definition(Mapping formats, String name) {
    Definition definition;
    if (formats.isMap(name)) {
      Mapping format = formats.mapping(name);
      format.allowOnly(Keys.FORMAT);
      definition =
          new Definition(
              format.texts("mark").stream().map(text -> format.pattern("mark", text)).toList(),
              format.texts("files").stream()
                  .map(glob -> OutputReader.inWorkFolder(format, "files", glob))
                  .toList(),
              format.mappings("collect", "format"),
              format.mappings("checks"));
    } else {
      List<Mapping> entries = formats.mappings(name);
      Predicate<Mapping> isCheck =
          entry -> !entry.has("format") && Keys.CHECK.containsAll(entry.keys());
      definition =
          new Definition(
              List.of(),
              List.of(),
              entries.stream().filter(isCheck.negate()).toList(),
              entries.stream().filter(isCheck).toList());
    }
    if (definition.collect().isEmpty()) {
      throw formats.unknownKey(
          name,
          "the format " + Words.quoted(name) + " has no collector. Add one under \"collect\".");
    }
    return definition;
  }

  /** Every format that a collector may name. */
  public List<String> names() {
    return Stream.concat(vocabulary.formats().stream(), own.keySet().stream()).toList();
  }

  public Set<String> ownNames() {
    return own.keySet();
  }

  Optional<Definition> find(String name) {
    return SHIPPED.contains(name)
        ? Optional.of(READ.computeIfAbsent(name, NamedFormats::readShipped))
        : Optional.ofNullable(own.get(name));
  }

  private static Definition readShipped(String name) {
    String file = "formats/" + name + ".yaml";
    return definition(Mapping.parse(Resource.text(NamedFormats.class, file), file), name);
  }

  public List<Pattern> marks(String name) {
    return find(name).map(Definition::marks).orElse(List.of());
  }

  /** A format outside any case, where {@code {{ }}} has nothing to name. */
  public NamedFormat resolve(String name) {
    return new OutputReader(
            new Layers(List.of(), List.of()), new Variables(Map.of(), Set.of()), vocabulary, this)
        .named(name, List.of(), List.of());
  }
}
