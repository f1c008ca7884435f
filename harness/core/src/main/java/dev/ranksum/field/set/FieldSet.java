package dev.ranksum.field.set;

import static java.util.Objects.requireNonNull;

import dev.ranksum.field.array.FieldFile;
import dev.ranksum.field.array.Member;
import dev.ranksum.field.array.Variable;
import dev.ranksum.text.Glob;
import dev.ranksum.text.NaturalOrder;
import dev.ranksum.text.Words;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The files of one launch. It keeps the last part open, for the next variable. */
public final class FieldSet implements Closeable {
  private final ReadOptions reading;
  private final Map<String, Member> members = new TreeMap<>(NaturalOrder::compare);
  private final Map<String, List<Member>> parts = new LinkedHashMap<>();
  private final List<FieldFile> open = new ArrayList<>();
  private final Set<String> leftOut = new LinkedHashSet<>();
  private @Nullable String openPart;
  private Map<String, Variable> variables = Map.of();

  /** Files that are pieces of another are read through that one. */
  public FieldSet(List<Member> files, ReadOptions reading) throws IOException {
    this.reading = reading;
    Map<String, Member> whole = new TreeMap<>(NaturalOrder::compare);
    files.forEach(file -> whole.put(file.name(), file));
    members.putAll(whole);
    for (Member file : files) {
      if (!piecesOf(file.name()).isEmpty()) {
        try (FieldFile parallel = reading.open(file)) {
          for (String piece : parallel.pieces()) {
            whole.remove(piece);
            members.put(
                piece, new Member(piece, file.files().apply(piece).orElseThrow(), file.files()));
          }
        }
      }
    }
    if (reading.join().isPresent()) {
      parts.put("", List.copyOf(whole.values()));
    } else {
      whole.forEach((name, file) -> parts.put(name, List.of(file)));
    }
  }

  /**
   * For the name of a parallel VTK file, or a glob of them, a glob of what may be its pieces; else
   * nothing.
   */
  public static List<Glob> piecesOf(String name) {
    return Pattern.compile("\\.p(vt[iursp*?])$")
        .matcher(name)
        .results()
        .map(kind -> new Glob("**/*." + kind.group(1)))
        .toList();
  }

  /** With the pieces. */
  public List<Member> members() {
    return List.copyOf(members.values());
  }

  /** The names of the files, in order; one empty name where they are joined. */
  public List<String> parts() {
    return List.copyOf(parts.keySet());
  }

  /**
   * The variables and attributes of one part, which can be read until another part is asked for.
   */
  public Map<String, Variable> variablesOf(String part) throws IOException {
    if (!part.equals(openPart)) {
      close();
      List<Member> files = requireNonNull(parts.get(part));
      Map<Member, Map<String, Variable>> byFile = new LinkedHashMap<>();
      for (Member file : files) {
        byFile.put(file, open(file));
      }
      variables =
          reading.join().isPresent()
              ? Joining.all(byFile, reading.join().get())
              : requireNonNull(byFile.get(files.get(0)));
      openPart = part;
    }
    return variables;
  }

  /** See {@link FieldFile#leftOut}. Of the parts that have been opened. */
  public List<String> leftOut() {
    return List.copyOf(leftOut);
  }

  private Map<String, Variable> open(Member member) throws IOException {
    FieldFile file = reading.open(member);
    open.add(file);
    leftOut.addAll(file.leftOut());
    Map<String, Variable> named = new LinkedHashMap<>();
    for (Variable variable : file.variables()) {
      String name = reading.nameOf(variable, member.name());
      if (named.put(name, variable) != null) {
        throw member.error(
            "two of its variables are called "
                + Words.quoted(name)
                + ". Give each a name of its own.");
      }
    }
    for (Variable attribute : file.attributes()) {
      named.putIfAbsent(reading.nameOf(attribute, member.name()), new Attribute(attribute));
    }
    return named;
  }

  @Override
  public void close() throws IOException {
    openPart = null;
    variables = Map.of();
    try {
      IOUtils.close(open.toArray(Closeable[]::new));
    } finally {
      open.clear();
    }
  }
}
