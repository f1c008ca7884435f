package dev.ranksum.bisect;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.ranksum.bisect.measure.Target;
import dev.ranksum.bisect.search.Reading;
import dev.ranksum.bisect.start.CaseToSearch;
import dev.ranksum.bisect.start.Request;
import dev.ranksum.bisect.start.Start;
import dev.ranksum.files.AtomicFile;
import dev.ranksum.files.Owned;
import dev.ranksum.files.Text;
import dev.ranksum.model.Project;
import dev.ranksum.model.Version;
import dev.ranksum.stored.Json;
import dev.ranksum.text.Digest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * What has been measured so far, kept on disk. A search depends only on its answers. So the same
 * command can replay them, and go on where it was interrupted.
 */
final class AnswerJournal {
  /**
   * One answer.
   *
   * @param borrowed what the revisions up to then took from the work tree
   */
  record Entry(Reading reading, List<String> borrowed) {}

  private record Content(Map<String, Target> targets, Map<String, Entry> answers) {}

  private final Path file;
  private final Content content;

  /**
   * The file's name is a hash of the two commits, the options, the collectors and the tolerances.
   */
  AnswerJournal(Start start, Request request) throws IOException {
    Project project = request.project();
    StringJoiner identity =
        new StringJoiner("\0")
            .add(Version.NUMBER)
            .add(start.bad())
            .add(request.metric().toString())
            .add(start.options().values().repeatable().toString());
    identity.add(textOf(project.settingsFile()));
    for (CaseToSearch lead : start.leads()) {
      identity
          .add(lead.wanted().id() + " " + lead.goods())
          .add(textOf(project.root().resolve(lead.wanted().file())));
    }
    file =
        project
            .runs()
            .resolve("bisect-" + Digest.of(identity.toString()).substring(0, 16) + ".json");
    content = request.restart() ? empty() : read(file);
  }

  int size() {
    return content.answers.size();
  }

  Optional<Target> target(String key) {
    return Optional.ofNullable(content.targets.get(key));
  }

  Optional<Entry> answer(String key) {
    return Optional.ofNullable(content.answers.get(key));
  }

  void keep(String key, Target target) {
    content.targets.put(key, target);
    write();
  }

  void keep(String key, Entry entry) {
    content.answers.put(key, entry);
    write();
  }

  void discard() throws IOException {
    new Owned(requireNonNull(file.getParent())).delete(file, Owned.KNOWN);
  }

  private void write() {
    try {
      AtomicFile.write(file, Json.MAPPER.writeValueAsString(content));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Content read(Path file) throws IOException {
    try {
      return Files.exists(file)
          ? requireNonNullElseGet(
              Json.MAPPER.readValue(file.toFile(), Content.class), AnswerJournal::empty)
          : empty();
    } catch (JsonProcessingException damaged) {
      // A damaged journal is ignored, since all can be measured again.
      return empty();
    }
  }

  private static Content empty() {
    return new Content(new HashMap<>(), new HashMap<>());
  }

  private static String textOf(Path file) throws IOException {
    return Files.exists(file) ? Text.read(file) : "";
  }
}
