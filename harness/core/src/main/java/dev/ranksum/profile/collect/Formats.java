package dev.ranksum.profile.collect;

import dev.ranksum.input.Source;
import dev.ranksum.model.spec.Case;
import dev.ranksum.profile.Format;
import dev.ranksum.profile.format.application.LammpsFormat;
import dev.ranksum.profile.format.application.PstatFormat;
import dev.ranksum.profile.format.benchmark.HpccFormat;
import dev.ranksum.profile.format.benchmark.HplFormat;
import dev.ranksum.profile.format.benchmark.ImbFormat;
import dev.ranksum.profile.format.benchmark.IorFormat;
import dev.ranksum.profile.format.benchmark.NpbFormat;
import dev.ranksum.profile.format.benchmark.OsuFormat;
import dev.ranksum.profile.format.caliper.CaliperFormat;
import dev.ranksum.profile.format.callgrind.CallgrindFormat;
import dev.ranksum.profile.format.callgrind.WorkFormat;
import dev.ranksum.profile.format.cube.CubeFormat;
import dev.ranksum.profile.format.field.FieldFormat;
import dev.ranksum.profile.format.framework.KokkosFormat;
import dev.ranksum.profile.format.framework.TinyProfilerFormat;
import dev.ranksum.profile.format.generic.CsvFormat;
import dev.ranksum.profile.format.generic.JsonFormat;
import dev.ranksum.profile.format.generic.RegexFormat;
import dev.ranksum.profile.format.gptl.GptlFormat;
import dev.ranksum.profile.format.petsc.PetscFormat;
import dev.ranksum.profile.format.probe.ProbeFormat;
import dev.ranksum.profile.format.profiler.DarshanFormat;
import dev.ranksum.profile.format.profiler.MpipFormat;
import dev.ranksum.profile.format.profiler.PabloFormat;
import dev.ranksum.profile.format.profiler.RocprofFormat;
import dev.ranksum.profile.format.simgrid.ReplayLogFormat;
import dev.ranksum.profile.format.swift.MpiuseFormat;
import dev.ranksum.profile.format.tau.PprofFormat;
import dev.ranksum.profile.format.tau.TauFormat;
import dev.ranksum.profile.format.trace.TraceFormat;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** The formats that Ranksum reads. */
public final class Formats {
  private static final List<Format> ALL =
      List.of(
          new ProbeFormat(),
          new WorkFormat(),
          new CallgrindFormat(),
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
          new LammpsFormat(),
          new FieldFormat(),
          new RegexFormat(),
          new CsvFormat(),
          new JsonFormat());

  private Formats() {}

  public static List<String> names() {
    return ALL.stream().map(Format::name).toList();
  }

  /** The keys that a collector of this format may have. */
  public static List<String> keys(String format) {
    return Stream.concat(Stream.of("format", "files"), named(format).keys().stream()).toList();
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
    Format format = named(collect.format());
    collect.settings().allowOnly(keys(collect.format()));
    return new Collector(
        format,
        collect.files().isEmpty() ? format.usualFiles() : format.withCompanions(collect.files()),
        format.configure(collect.settings()));
  }

  /**
   * The format of some files, taken from the first file that is recognised.
   *
   * @throws InputException if none fits, or several do
   */
  public static String recognise(List<Source> sources) throws IOException {
    return Recognition.of(sources, ALL);
  }
}
