package dev.ranksum.profile.format.petsc;

import dev.ranksum.input.Printed;
import dev.ranksum.input.Source;
import dev.ranksum.input.Xml;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.timing.CallPaths;
import dev.ranksum.profile.format.timing.Readings;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * {@code -log_view :FILE:ascii_xml}: events by call path, each with its share of the total time.
 */
final class PetscXml {
  /** As a comment, this precedes the XML's content. */
  static final String MARK = "<!-- " + PetscSummary.MARK;

  private static final Map<String, List<Reduce>> REDUCTIONS =
      Map.of(
          "minvalue", List.of(Reduce.MIN),
          "avgvalue", List.of(Reduce.MEAN),
          "maxvalue", List.of(Reduce.MAX),
          // PETSc prints the mean alone where the ranks are within 2 % of each other.
          "value", List.of(Reduce.MEAN, Reduce.MAX));

  private static final int DIGITS = 6;

  private final Source source;
  private final Readings readings;
  private final Sink sink;
  private final CallPaths paths = new CallPaths();
  private final XMLStreamReader xml;
  private double total = Double.NaN;

  private PetscXml(Source source, XMLStreamReader xml, Readings readings, Sink sink) {
    this.source = source;
    this.xml = xml;
    this.readings = readings;
    this.sink = sink;
  }

  static void read(Source source, Readings readings, Sink sink) throws IOException {
    readings.startReport();
    try (InputStream in = Files.newInputStream(source.path())) {
      new PetscXml(source, Xml.of(in), readings, sink).readDocument();
    } catch (XMLStreamException e) {
      throw source.error(
          e.getLocation() == null ? 1 : Math.max(1, e.getLocation().getLineNumber()),
          "this is not PETSc's XML. It is cut short or damaged, or holds other output too.");
    }
  }

  private void readDocument() throws XMLStreamException {
    while (xml.hasNext()) {
      if (xml.next() == XMLStreamConstants.START_ELEMENT
          && xml.getLocalName().equals("timertree")) {
        readEvents(paths.root());
      }
    }
    if (Double.isNaN(total)) {
      throw error("there is no timertree with a totaltime.");
    }
    sink.leftOut("the rates and mean counts of calls, which the text of -log_view has as counts");
    sink.runTime(total);
    if (readings.reports() == 1) {
      paths.sendTo(sink, 1);
    }
  }

  /** Returns the mean seconds of the events, without the one that stands for their caller. */
  private double readEvents(CallPaths.Node caller) throws XMLStreamException {
    double seconds = 0;
    while (xml.nextTag() == XMLStreamConstants.START_ELEMENT) {
      switch (xml.getLocalName()) {
        case "totaltime" -> {
          Printed printed = number();
          total = printed.value(Scan.ONE);
          readings
              .row(Readings.APPLICATION, this::error)
              .put(Measure.TIME_INCLUSIVE, Reduce.MAX, printed);
        }
        case "event" -> seconds += readEvent(caller);

        default -> skip();
      }
    }
    return seconds;
  }

  private double readEvent(CallPaths.Node caller) throws XMLStreamException {
    xml.nextTag();
    xml.require(XMLStreamConstants.START_ELEMENT, null, "name");
    String name = xml.getElementText().strip();
    if (name.equals("self")) {
      skip();
      return 0;
    }
    String distinct = name;
    for (int occurrence = 2; caller.has(distinct); occurrence++) {
      distinct = name + " #" + occurrence;
    }
    CallPaths.Node path = paths.child(caller, distinct, this::error);
    Readings.Row row = readings.row(path.region(), this::error);
    double mean = 0;
    double beneath = 0;
    while (xml.nextTag() == XMLStreamConstants.START_ELEMENT) {
      switch (xml.getLocalName()) {
        case "time" -> mean = readTimes(row);
        case "events" -> beneath += readEvents(path);
        default -> skip();
      }
    }
    row.put(
        Measure.TIME,
        Rank.of(Reduce.MEAN),
        OptionalInt.empty(),
        Math.max(0, mean - beneath),
        1e-5 * mean);
    path.addInclusive(mean);
    return mean;
  }

  private double readTimes(Readings.Row row) throws XMLStreamException {
    if (Double.isNaN(total)) {
      throw error("an event comes before the total time.");
    }
    Unit percent = new Unit(Unit.SECONDS, BigDecimal.valueOf(total).movePointLeft(2));
    double mean = 0;
    while (xml.nextTag() == XMLStreamConstants.START_ELEMENT) {
      List<Reduce> reductions = REDUCTIONS.getOrDefault(xml.getLocalName(), List.of());
      Printed share = number().withDigits(DIGITS);
      reductions.forEach(by -> row.put(Measure.TIME_INCLUSIVE, Rank.of(by), share, percent));
      mean = reductions.contains(Reduce.MEAN) ? share.value(percent) : mean;
    }
    return mean;
  }

  private Printed number() throws XMLStreamException {
    return Printed.parse(xml.getElementText(), "a value", this::error);
  }

  /** Moves to the end of the innermost open element. */
  private void skip() throws XMLStreamException {
    int open = 1;
    while (open > 0) {
      int event = xml.next();
      open +=
          event == XMLStreamConstants.START_ELEMENT
              ? 1
              : event == XMLStreamConstants.END_ELEMENT ? -1 : 0;
    }
  }

  private CaseFailure error(String message) {
    return source.error(Math.max(1, xml.getLocation().getLineNumber()), message);
  }
}
