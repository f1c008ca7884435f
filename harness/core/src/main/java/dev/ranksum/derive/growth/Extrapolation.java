package dev.ranksum.derive.growth;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.ranksum.model.code.CodeSite;
import dev.ranksum.model.code.Forecast;
import dev.ranksum.model.spec.Prediction;
import dev.ranksum.stats.Doubles;
import dev.ranksum.stats.growth.Factor;
import dev.ranksum.stats.growth.Law;
import dev.ranksum.stats.growth.LawFinder;
import dev.ranksum.stats.growth.Remainder;
import dev.ranksum.stats.growth.Steepening;
import dev.ranksum.stats.growth.Term;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Fits one count line by line, since a small steep term hides in the whole. The lines that follow
 * no law are tried again as their function, and what is then left as one.
 */
public final class Extrapolation {
  /** A part with less of the count is only fitted together with others. */
  private static final double LEAST_SHARE = 1e-6;

  /** Up to this share of a prediction may follow no law. It is taken to grow as the rest does. */
  private static final double MOST_LAWLESS = 1.0 / 3;

  /** The share of a prediction that the scatter of such a part may leave open. */
  private static final double MOST_DOUBT = 0.1;

  /** From this share on, a part that has no law and outgrows the rest leaves nothing to claim. */
  private static final double LEAST_OUTGROWING = 5e-4;

  /** A steeper term with less of the count is not told from jitter. */
  private static final double LEAST_SUSPECT = LawFinder.JITTER / 2;

  /** A line explains the busiest rank's growth if it rises by the same, within this share. */
  private static final double SAME_RISE = 0.05;

  private static final int MOST_DRIVERS = 4;
  private static final MathContext STORED = new MathContext(6);

  private record Lawful(CountPart part, Law law) {}

  private final Prediction wanted;
  private final List<Doubles> sizes;
  private final LawFinder finder;

  /** With the sizes of a whole family, in their order. */
  public Extrapolation(Prediction wanted, List<Doubles> sizes) {
    this.wanted = wanted;
    this.sizes = sizes;
    finder = new LawFinder(sizes, wanted.target());
  }

  /** It has no terms if the count follows no law. Its driver is then the part that is to blame. */
  public Forecast ofSum(Doubles totals, List<Map<CodeSite, Double>> lines) {
    return of(totals, CountPart.of(totals, lines));
  }

  /** The busiest rank has no lines of its own. Those of all ranks may still tell what grows. */
  public Forecast ofBusiest(Doubles highest, Doubles sums, List<Map<CodeSite, Double>> lines) {
    double rise = new CountPart(CodeSite.UNKNOWN, highest).rise();
    List<CodeSite> alike =
        CountPart.of(sums, lines).stream()
            .filter(part -> Math.abs(part.rise() - rise) < SAME_RISE * rise)
            .map(CountPart::site)
            .toList();
    CodeSite site = alike.size() == 1 ? alike.get(0) : CodeSite.UNKNOWN;
    return of(highest, List.of(new CountPart(site, highest)));
  }

  private Forecast of(Doubles totals, List<CountPart> lines) {
    double whole = Math.max(1, totals.get(totals.size() - 1));
    List<Lawful> lawful = new ArrayList<>();
    List<CountPart> rough = fitFunctionsExactly(fit(lines, whole, lawful), lawful);
    List<Factor> usual = paceOf(lawful).factors();
    List<Forecast.Driver> suspects = new ArrayList<>();
    lawful.stream()
        .filter(one -> !isExact(one))
        .forEach(
            one ->
                suspect(one.part, steeper(one.law.lead(), usual), whole).ifPresent(suspects::add));
    List<CountPart> odd = new ArrayList<>();
    for (CountPart part : rough) {
      roughLawOf(part, usual, whole)
          .ifPresentOrElse(
              law -> lawful.add(new Lawful(part, law)),
              () -> {
                odd.add(part);
                suspect(part, usual, whole).ifPresent(suspects::add);
              });
    }
    suspects.sort(Comparator.comparingDouble(suspect -> -suspect.value()));
    List<CountPart> functions =
        fit(
            grouped(odd, part -> part.site().function()).stream().map(CountPart::sum).toList(),
            whole,
            lawful);
    Term pace = paceOf(lawful);
    Optional<CountPart> outgrowing =
        functions.stream()
            .filter(part -> part.last() >= LEAST_OUTGROWING * whole)
            .filter(part -> finder.outgrows(part.counts(), pace))
            .max(Comparator.comparing(CountPart::last));
    Optional<CountPart> left =
        functions.isEmpty()
            ? Optional.empty()
            : fit(List.of(CountPart.sum(functions)), whole, lawful).stream().findFirst();
    Remainder rest =
        left.map(part -> Remainder.of(part.counts(), pace, sizes, wanted.target()))
            .orElse(new Remainder(List.of(), 0, 0));
    double value = sum(lawful, one -> one.law.value()) + rest.value();
    if (outgrowing.isPresent()
        || rest.value() > MOST_LAWLESS * value
        || rest.doubt() > MOST_DOUBT * value) {
      List<Forecast.Driver> blamed =
          outgrowing.or(() -> left).stream()
              .map(part -> new Forecast.Driver(part.site(), List.of(), part.last() / whole, 0))
              .toList();
      return new Forecast(
          wanted.axes(), wanted.target(), sizes, totals, List.of(), 0, 0, blamed, List.of());
    }
    return new Forecast(
        wanted.axes(),
        wanted.target(),
        sizes,
        totals,
        termsOf(lawful, rest.terms()),
        sum(lawful, one -> one.law.low()) + Math.rint(Math.max(0, rest.value() - rest.doubt())),
        sum(lawful, one -> one.law.firm()),
        driversOf(lawful, whole),
        suspects.stream().limit(MOST_DRIVERS).toList());
  }

  /** Lines that only share out an exact sum hide nothing. Returns the others. */
  private List<CountPart> fitFunctionsExactly(List<CountPart> odd, List<Lawful> lawful) {
    List<CountPart> rough = new ArrayList<>();
    for (List<CountPart> lines : grouped(odd, part -> part.site().function())) {
      CountPart function = CountPart.sum(lines);
      Optional.of(function.counts())
          .filter(unused -> lines.size() > 1)
          .flatMap(finder::find)
          .map(law -> new Lawful(function, law))
          .filter(this::isExact)
          .ifPresentOrElse(lawful::add, () -> rough.addAll(lines));
    }
    return rough;
  }

  private boolean isExact(Lawful one) {
    Doubles counts = one.part.counts();
    return IntStream.range(0, sizes.size())
        .allMatch(
            size ->
                Math.abs(Term.sum(one.law.terms(), sizes.get(size)) - counts.get(size))
                    <= LawFinder.JITTER * counts.get(size) + 1);
  }

  /** Random data, or a library's blocks, blur the counts of a square too much for an exact law. */
  private Optional<Law> roughLawOf(CountPart part, List<Factor> usual, double whole) {
    return usual.size() == 1 && part.last() >= LEAST_OUTGROWING * whole
        ? finder.steepening(part.counts(), usual, 0).flatMap(Steepening::law)
        : Optional.empty();
  }

  /** What a part would add at the target, if its counts hint at a steeper power. */
  private Optional<Forecast.Driver> suspect(CountPart part, List<Factor> usual, double whole) {
    List<Forecast.Driver> found = new ArrayList<>();
    for (int axis = 0; axis < usual.size() && part.last() >= LEAST_SUSPECT * whole; axis++) {
      Optional<Steepening> steep = finder.steepening(part.counts(), usual, axis);
      if (steep.isPresent()) {
        List<Factor> law = new ArrayList<>(usual);
        law.set(axis, steep.get().power());
        Term unit = new Term(law, 1);
        double count = steep.get().share() * part.last();
        double value = count * unit.at(wanted.target()) / unit.at(sizes.get(sizes.size() - 1));
        found.add(new Forecast.Driver(part.site(), law, count / whole, Math.rint(value)));
      }
    }
    return found.stream()
        .filter(one -> one.share() >= LEAST_SUSPECT)
        .max(Comparator.comparingDouble(Forecast.Driver::value));
  }

  private static List<Factor> steeper(List<Factor> one, List<Factor> other) {
    return IntStream.range(0, one.size())
        .mapToObj(axis -> Collections.max(List.of(one.get(axis), other.get(axis))))
        .toList();
  }

  /** The term that rises most over the cases; a constant if none rises. */
  private Term paceOf(List<Lawful> lawful) {
    ToDoubleFunction<Term> rise =
        term -> term.at(sizes.get(sizes.size() - 1)) - term.at(sizes.get(0));
    return termsOf(lawful, List.of()).stream()
        .filter(term -> term.coefficient() > 0 && rise.applyAsDouble(term) > 0)
        .max(Comparator.comparingDouble(rise))
        .orElse(new Term(Collections.nCopies(wanted.axes().size(), Factor.ONE), 1));
  }

  /** Adds the parts that follow a law, and returns the others. */
  private List<CountPart> fit(List<CountPart> parts, double whole, List<Lawful> lawful) {
    List<CountPart> odd = new ArrayList<>();
    for (CountPart part : parts) {
      Optional.of(part.counts())
          .filter(counts -> counts.max() >= LEAST_SHARE * whole)
          .flatMap(finder::find)
          .ifPresentOrElse(law -> lawful.add(new Lawful(part, law)), () -> odd.add(part));
    }
    return odd;
  }

  private static List<Term> termsOf(List<Lawful> lawful, List<Term> others) {
    List<Term> all =
        Stream.concat(lawful.stream().flatMap(one -> one.law.terms().stream()), others.stream())
            .toList();
    return grouped(all, Term::factors).stream()
        .map(alike -> new Term(alike.get(0).factors(), sum(alike, Term::coefficient)))
        .sorted(Comparator.comparing(term -> term.factors().toString()))
        .toList();
  }

  private List<Forecast.Driver> driversOf(List<Lawful> lawful, double whole) {
    return grouped(lawful, one -> List.of(one.part.site().function(), one.law.lead())).stream()
        .map(alike -> driverOf(alike, whole))
        .sorted(Comparator.comparingDouble(driver -> -driver.value()))
        .limit(MOST_DRIVERS)
        .toList();
  }

  /** Only the leading term counts, since a line may also have a fixed or a linear cost. */
  private Forecast.Driver driverOf(List<Lawful> alike, double whole) {
    Lawful largest =
        alike.stream().max(Comparator.comparingDouble(one -> one.law.value())).orElseThrow();
    List<Factor> law = largest.law.lead();
    List<Term> leads =
        alike.stream()
            .flatMap(one -> one.law.terms().stream())
            .filter(term -> term.factors().equals(law))
            .toList();
    return new Forecast.Driver(
        largest.part.site(),
        law,
        sum(leads, term -> term.at(sizes.get(sizes.size() - 1)) / whole),
        sum(leads, term -> term.at(wanted.target())));
  }

  private static <T> Collection<List<T>> grouped(List<T> all, Function<T, Object> key) {
    return all.stream().collect(groupingBy(key, LinkedHashMap::new, toList())).values();
  }

  private static <T> double sum(List<T> all, ToDoubleFunction<T> value) {
    return BigDecimal.valueOf(all.stream().mapToDouble(value).sum()).round(STORED).doubleValue();
  }
}
