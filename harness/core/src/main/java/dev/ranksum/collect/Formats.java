package dev.ranksum.collect;

import dev.ranksum.input.Source;
import dev.ranksum.instrument.Instrument;
import dev.ranksum.instrument.registry.Instruments;
import dev.ranksum.model.spec.Case;
import dev.ranksum.profile.Format;
import dev.ranksum.profile.format.application.Cp2kFormat;
import dev.ranksum.profile.format.application.EspressoFormat;
import dev.ranksum.profile.format.application.GromacsFormat;
import dev.ranksum.profile.format.application.LammpsFormat;
import dev.ranksum.profile.format.application.OpenfoamFormat;
import dev.ranksum.profile.format.application.PstatFormat;
import dev.ranksum.profile.format.benchmark.GbenchFormat;
import dev.ranksum.profile.format.benchmark.HpccFormat;
import dev.ranksum.profile.format.benchmark.HplFormat;
import dev.ranksum.profile.format.benchmark.ImbFormat;
import dev.ranksum.profile.format.benchmark.IorFormat;
import dev.ranksum.profile.format.benchmark.NcclFormat;
import dev.ranksum.profile.format.benchmark.NpbFormat;
import dev.ranksum.profile.format.benchmark.OsuFormat;
import dev.ranksum.profile.format.caliper.CaliperFormat;
import dev.ranksum.profile.format.cube.CubeFormat;
import dev.ranksum.profile.format.field.FieldFormat;
import dev.ranksum.profile.format.framework.KokkosFormat;
import dev.ranksum.profile.format.framework.TinyProfilerFormat;
import dev.ranksum.profile.format.generic.CsvFormat;
import dev.ranksum.profile.format.generic.JsonFormat;
import dev.ranksum.profile.format.generic.RegexFormat;
import dev.ranksum.profile.format.generic.TableFormat;
import dev.ranksum.profile.format.gptl.GptlFormat;
import dev.ranksum.profile.format.nsys.NsysFormat;
import dev.ranksum.profile.format.petsc.PetscFormat;
import dev.ranksum.profile.format.profiler.DarshanFormat;
import dev.ranksum.profile.format.profiler.MpipFormat;
import dev.ranksum.profile.format.profiler.PabloFormat;
import dev.ranksum.profile.format.profiler.RocprofFormat;
import dev.ranksum.profile.format.simgrid.ReplayLogFormat;
import dev.ranksum.profile.format.swift.MpiuseFormat;
import dev.ranksum.profile.format.tau.PprofFormat;
import dev.ranksum.profile.format.tau.TauFormat;
import dev.ranksum.profile.format.trace.TraceFormat;
import dev.ranksum.scenario.NamedFormats;
import dev.ranksum.scenario.Vocabulary;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The formats that Ranksum reads. */
public final class Formats {
  private static final List<Format> OF_OTHER_TOOLS =
      List.of(
          new TauFormat(),
          new PprofFormat(),
          new PstatFormat(),
          new PabloFormat(),
          new MpiuseFormat(),
          new TraceFormat(),
          new ReplayLogFormat(),
          new OsuFormat(),
          new ImbFormat(),
          new HplFormat(),
          new HpccFormat(),
          new NpbFormat(),
          new IorFormat(),
          new MpipFormat(),
          new DarshanFormat(),
          new CaliperFormat(),
          new CubeFormat(),
          new GptlFormat(),
          new PetscFormat(),
          new TinyProfilerFormat(),
          new KokkosFormat(),
          new RocprofFormat(),
          new NsysFormat(),
          new LammpsFormat(),
          new FieldFormat(),
          new GbenchFormat(),
          new NcclFormat(),
          new GromacsFormat(),
          new Cp2kFormat(),
          new EspressoFormat(),
          new OpenfoamFormat(),
          new DeclaredFormat("stream", Formats::shipped),
          new DeclaredFormat("hpcg", Formats::shipped),
          new DeclaredFormat("mdtest", Formats::shipped),
          new TableFormat(),
          new RegexFormat(),
          new CsvFormat(),
          new JsonFormat());

  private static final List<Format> ALL =
      Stream.concat(
              Instruments.ALL.stream().flatMap(one -> one.formats().stream()),
              OF_OTHER_TOOLS.stream())
          .toList();

  private Formats() {}

  public static List<String> names() {
    return ALL.stream().map(Format::name).toList();
  }

  /** The keys that a collector of this format may have. */
  public static List<String> keys(String format) {
    return keys(named(format));
  }

  private static List<String> keys(Format format) {
    return Stream.concat(Stream.of("format", "files"), format.keys().stream()).toList();
  }

  /** For reading formats outside any scenario, so that no runtime is named. */
  static Vocabulary vocabulary() {
    return vocabulary(List.of());
  }

  public static Vocabulary vocabulary(List<String> runtimes) {
    return new Vocabulary(
        runtimes,
        names(),
        Instruments.ALL.stream().map(Instrument::name).toList(),
        Formats::configure);
  }

  private static NamedFormats shipped() {
    return NamedFormats.shipped(vocabulary());
  }

  public static boolean hasTimings(String format) {
    return named(format).hasTimings();
  }

  private static Format named(String name) {
    return ALL.get(names().indexOf(name));
  }

  /**
   * A collector, ready to read.
   *
   * @throws InputException if its settings do not suit its format
   */
  public static Collector configure(Case.Collect collect) {
    return configure(named(collect.format()), collect);
  }

  static Collector configure(Format format, Case.Collect collect) {
    collect.settings().allowOnly(keys(format));
    return new Collector(
        format,
        collect.files().isEmpty() ? format.usualFiles() : format.withCompanions(collect.files()),
        format.configure(collect.settings()),
        // Collectors that move from a scenario into a project's format keep their baselines.
        collect.partOf().filter(NamedFormats.SHIPPED::contains).orElse(format.name()),
        collect.settings().flag("optional").orElse(false));
  }

  /**
   * The format of some files, taken from the first file that is recognised.
   *
   * @param given the collector's keys that the user has set
   * @throws InputException if none fits, or several do
   */
  static String recognise(List<Source> sources, List<Format> own, Set<String> given)
      throws IOException {
    // A project knows its files best, even if they hold another tool's output too.
    Optional<String> ofProject = own.isEmpty() ? Optional.empty() : Recognition.find(sources, own);
    if (ofProject.isPresent()) {
      return ofProject.get();
    }
    String found = Recognition.of(sources, Stream.concat(ALL.stream(), own.stream()).toList());
    if (names().contains(found) && !keys(found).containsAll(given)) {
      // Whoever sets the keys of json for a tool's JSON wants it read as plain JSON.
      for (Format format : ALL) {
        if (keys(format).containsAll(given) && format.isSuggestedBy(sources.get(0))) {
          return format.name();
        }
      }
    }
    return found;
  }

  /** Whether a format lists every call, so that a count which it does not list is zero. */
  public static boolean isComplete(String format) {
    return ALL.stream().anyMatch(one -> one.name().equals(format) && one.isComplete());
  }
}
