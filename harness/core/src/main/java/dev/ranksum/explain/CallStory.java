package dev.ranksum.explain;

import static java.util.stream.Collectors.joining;

import dev.ranksum.explain.SiteChange.Site;
import dev.ranksum.model.code.CodeLine;
import dev.ranksum.model.code.SourceName;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Names the calls in the program's source that are behind a count of calls or bytes. */
record CallStory(MetricResult metric) {
  private static final int MOST_NAMED = 3;

  /** Of a count with a band, a site is named from this share of the largest change on. */
  private static final double NOTABLE = 0.01;

  /**
   * The end of a sentence, such as {@code ", from a new call at heat.c:88 in main"}, or nothing.
   */
  static String of(MetricResult metric) {
    Double before = metric.baseline();
    Double now = metric.current();
    if (before == null
        || now == null
        || metric.kind() != Kind.EXACT
        || !List.of(Role.CALLS, Role.BYTES, Role.HANDLES).contains(metric.role())
        || (now > 0 && metric.breakdown().isEmpty())) {
      return "";
    }
    CallStory story = new CallStory(metric);
    return before > 0 && metric.baselineBreakdown().isEmpty()
        ? story.leading()
        : story.changes(Math.signum(now - before));
  }

  /** Without the reference's sites, nothing tells which call has changed. */
  private String leading() {
    List<Site> sites = Site.of(metric.breakdown());
    return sentence(
        ", now made ",
        sites.stream()
            .map(site -> where(site) + (sites.size() > 1 ? " (" + value(site) + ")" : ""))
            .toList());
  }

  private String changes(double direction) {
    List<SiteChange> all = SiteChange.between(metric.baselineBreakdown(), metric.breakdown());
    // Beside a call that was rewritten, an unpaired one may be a part of it.
    boolean certain = all.stream().noneMatch(one -> one.isReplacement() && one.gain() != 0);
    double least =
        metric.counting().jitters()
            ? NOTABLE
                * all.stream().mapToDouble(change -> direction * change.gain()).max().orElse(0)
            : 0;
    List<SiteChange> causes =
        all.stream()
            .filter(change -> direction * change.gain() > Math.max(0, least))
            .sorted(Comparator.comparingDouble(change -> -direction * change.gain()))
            .toList();
    return sentence(
        ", from ",
        causes.stream()
            .map(change -> cause(change, certain) + (causes.size() > 1 ? gain(change) : ""))
            .toList());
  }

  private String cause(SiteChange change, boolean certain) {
    if (metric.role() == Role.HANDLES) {
      return "those made "
          + change.now().map(CallStory::where).orElseGet(() -> in(change.before().orElseThrow()));
    }
    boolean bytes = metric.role() == Role.BYTES;
    if (change.now().isEmpty()) {
      Site old = change.before().orElseThrow();
      // A call that moves no bytes is not among the sites of bytes.
      return bytes || old.value() <= metric.breakdown().floor()
          ? (bytes ? "fewer bytes " : "fewer calls ") + in(old)
          : "a call " + in(old) + " that is no longer made";
    }
    Site site = change.now().get();
    if (change.before().isEmpty()) {
      boolean isNew = certain && site.value() > metric.baselineBreakdown().floor();
      return (isNew ? "a new call " : "a call ")
          + Stream.concat(change.twins().stream(), Stream.of(site))
              .distinct()
              .map(CallStory::where)
              .collect(joining(" or "));
    }
    return change.isReplacement()
        ? "a call " + where(site) + " that replaces one " + in(change.before().get())
        : (change.gain() > 0 ? "more " : "fewer ") + (bytes ? "bytes " : "calls ") + where(site);
  }

  private String sentence(String start, List<String> parts) {
    if (parts.isEmpty()) {
      return "";
    }
    boolean noLines =
        !metric.breakdown().isEmpty()
            && metric.breakdown().routines().stream().allMatch(one -> one.lines().isEmpty());
    return start
        + parts.stream().limit(MOST_NAMED).collect(joining(", "))
        + (parts.size() > MOST_NAMED
            ? " and " + Words.count(parts.size() - MOST_NAMED, "more place")
            : "")
        + (noLines ? " (build with -g to see the line)" : "");
  }

  private static String where(Site site) {
    return site.line().map(line -> "at " + line.place() + " ").orElse("") + in(site);
  }

  /** What stands for a function without a name is in brackets, and says where it is. */
  private static String in(Site site) {
    return (site.function().startsWith("(unnamed") ? "" : "in ")
        + SourceName.of(site.function(), site.line().map(CodeLine::file).orElse(""));
  }

  private String value(Site site) {
    return Numbers.quantity(site.value(), metric.definition().unit());
  }

  private String gain(SiteChange change) {
    return (change.gain() > 0 ? " (+" : " (-")
        + Numbers.quantity(Math.abs(change.gain()), metric.definition().unit())
        + ")";
  }
}
