package dev.ranksum.profile.format.field;

import dev.ranksum.field.set.FieldSet;
import dev.ranksum.field.set.ReadOptions;
import dev.ranksum.field.set.Selection;
import dev.ranksum.model.field.Field;
import dev.ranksum.model.metric.Better;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Format;
import dev.ranksum.text.Glob;
import java.io.Reader;
import java.util.List;
import java.util.stream.Stream;

/** The variables of NetCDF, HDF5, VTK and NumPy files, of raw binary, and of text tables. */
public final class FieldFormat implements Format {
  @Override
  public String name() {
    return Field.NAME;
  }

  @Override
  public boolean hasTimings() {
    return false;
  }

  @Override
  public List<String> keys() {
    return Stream.of(
            Selection.KEYS, ReadOptions.KEYS, List.of("same_across", "portable", "allow_nan"))
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public boolean isSignedBy(byte[] head) {
    return ReadOptions.isSigned(head);
  }

  @Override
  public List<Glob> withCompanions(List<Glob> files) {
    return Stream.concat(
            files.stream(), files.stream().flatMap(glob -> FieldSet.piecesOf(glob.text()).stream()))
        .toList();
  }

  @Override
  public Reader configure(Settings settings) {
    Measure measure =
        new Measure(
                Field.NAME,
                "",
                Kind.RESULT,
                Better.LOWER,
                Reduce.MAX,
                settings.flag("portable").orElse(true),
                Gate.ALWAYS,
                settings.axes("same_across"))
            .as(Role.FIELD);
    return new FieldCollector(
        settings.texts("files").stream().map(Glob::new).toList(),
        ReadOptions.of(settings),
        Selection.of(settings),
        measure,
        Selection.globs(settings, "allow_nan"));
  }
}
