package dev.ranksum.profile.format.field;

import static java.util.stream.Collectors.toMap;

import dev.ranksum.field.array.Member;
import dev.ranksum.field.set.FieldSet;
import dev.ranksum.field.set.ReadOptions;
import dev.ranksum.field.set.Selection;
import dev.ranksum.input.Source;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.field.Field;
import dev.ranksum.model.field.FieldSummary;
import dev.ranksum.model.field.Snapshot;
import dev.ranksum.model.field.StoredFile;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.profile.Format;
import dev.ranksum.profile.Sink;
import dev.ranksum.text.Glob;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Summarises the fields of each launch, and has their files kept. */
final class FieldCollector implements Format.Reader {
  private final List<Glob> named;
  private final ReadOptions reading;
  private final Selection selection;
  private final Measure measure;
  private final List<Glob> mayBeNan;

  /** Files that differ from an earlier launch's only in a date are not kept again. */
  private final Map<Selection.Summarised, Snapshot> kept = new HashMap<>();

  /** Of the files that it is given, those that are not {@code named} are there only as pieces. */
  FieldCollector(
      List<Glob> named,
      ReadOptions reading,
      Selection selection,
      Measure measure,
      List<Glob> mayBeNan) {
    this.mayBeNan = mayBeNan;
    this.named = named;
    this.reading = reading;
    this.selection = selection;
    this.measure = measure;
  }

  @Override
  public void read(List<Source> sources, Sink sink) throws IOException {
    // Two lone files are compared whatever they are called.
    ReadOptions used =
        named.isEmpty() && sources.size() == 1 ? reading.orNamed(ReadOptions.NAMELESS) : reading;
    try (FieldSet set = new FieldSet(members(sources), used)) {
      Selection.Summarised found = selection.summarise(set);
      found.notes().forEach(sink::note);
      set.leftOut().forEach(sink::leftOut);
      Snapshot snapshot = kept.get(found);
      if (snapshot == null) {
        List<StoredFile> files = new ArrayList<>();
        for (Member member : set.members()) {
          files.add(sink.archive().keep(member));
        }
        snapshot = new Snapshot(files, used.keys());
        kept.put(found, snapshot);
      }
      send(found.variables(), measure, snapshot, sink);
      // NaN is how an attribute says that it is not set.
      send(
          found.attributes(),
          measure.with(Measure.Trait.ATTRIBUTE).with(Measure.Trait.MAY_BE_NAN),
          snapshot,
          sink);
    }
  }

  private void send(Map<String, FieldSummary> fields, Measure as, Snapshot snapshot, Sink sink) {
    fields.forEach(
        (name, summary) ->
            sink.field(
                Selection.matches(mayBeNan, name) ? as.with(Measure.Trait.MAY_BE_NAN) : as,
                new Field(name, summary, snapshot, false)));
  }

  /** A launch has only the pieces that it wrote, since any other could be stale. */
  private List<Member> members(List<Source> sources) {
    Map<String, Path> written =
        sources.stream().collect(toMap(Source::name, Source::path, (one, other) -> one));
    for (Glob glob : named) {
      if (written.keySet().stream().noneMatch(glob::covers)) {
        throw new CaseFailure(
            "the launch wrote no file that matches "
                + glob.text()
                + ". A file that was there before the launch is not read: it could be stale.");
      }
    }
    return sources.stream()
        .filter(
            source ->
                named.isEmpty() || named.stream().anyMatch(glob -> glob.covers(source.name())))
        .map(
            source ->
                source.path().toString().equals(source.name())
                    ? Member.at(source.path().normalize())
                    : new Member(
                        source.name(),
                        source.path(),
                        name -> Optional.ofNullable(written.get(name))))
        .toList();
  }
}
