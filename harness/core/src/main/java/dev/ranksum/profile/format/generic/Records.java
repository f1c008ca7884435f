package dev.ranksum.profile.format.generic;

import dev.ranksum.input.Printed;
import dev.ranksum.input.table.Quantity;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.format.Table;
import dev.ranksum.text.Words;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Turns the rows of a CSV file or the objects of a JSON file into measurements. A record with a
 * {@code value} field is one measurement; in any other, each number is a measure of its own.
 */
final class Records {
  static final List<String> KEYS =
      Stream.concat(
              Meaning.KEYS.stream(), Stream.of("values", "labels", "region_from", "rank_from"))
          .toList();

  /** In {@code time (min)}, the bracket is a statistic and not minutes. */
  private static final Pattern NAME_WITH_UNIT =
      Pattern.compile(
          "^(.*?\\S)\\s*[(\\[\uff08](?!(?i:min|max|avg|mean|median|sum|total|std\\w*)[)\\]\uff09])([^()\\[\\]\uff09]+)[)\\]\uff09]");

  private static final Pattern REMARK =
      Pattern.compile("(note|comment|remark|description|annotation|observation)s?");

  private final Meaning meaning;
  private final List<String> values;
  private final List<String> labels;
  private final String regionField;
  private final String rankField;
  private final List<String> required;
  private final boolean namesMeasure;
  private final boolean hasUnit;

  /**
   * One field: its name as the file has it, its text, and whether the file says that it is not a
   * number.
   */
  record Field(String name, String text, boolean isText) {}

  Records(Settings settings) {
    meaning = new Meaning(settings, true);
    values = settings.texts("values").stream().map(Records::plain).toList();
    labels = settings.texts("labels").stream().map(Records::plain).toList();
    regionField = plain(settings.text("region_from").orElse("region"));
    rankField = plain(settings.text("rank_from").orElse("rank"));
    required =
        Stream.of("values", "labels", "region_from", "rank_from")
            .flatMap(key -> settings.texts(key).stream())
            .map(Records::plain)
            .toList();
    hasUnit = settings.text("unit").isPresent();
    namesMeasure = settings.text("measure").isPresent() && values.size() == 1;
  }

  /** A field's name without its unit, in lower case. */
  static String plain(String name) {
    // Each row asks this many times, and most names have no bracket.
    boolean bare = name.indexOf('(') < 0 && name.indexOf('[') < 0 && name.indexOf('\uff08') < 0;
    return (bare ? name.strip() : NAME_WITH_UNIT.matcher(name.strip()).replaceFirst("$1"))
        .toLowerCase(Locale.ROOT);
  }

  /** The fields that the user named. */
  List<String> required() {
    return required;
  }

  /**
   * Whether a field is a region, a rank, a thread or a label. Nested objects inherit such fields.
   */
  boolean identifies(Field field) {
    String name = plain(field.name());
    return labels.contains(name) || List.of(regionField, rankField, "thread").contains(name);
  }

  /** Whether a column is one of remarks by its name, so that a row may end before it. */
  boolean isRemark(String name) {
    String plain = plain(name);
    return REMARK.matcher(plain).matches() && !required.contains(plain);
  }

  boolean namesRegion(Field field) {
    return plain(field.name()).equals(regionField);
  }

  boolean namesRank(Field field) {
    return plain(field.name()).equals(rankField);
  }

  /** Whether a record's fields are measures unless they are something else. */
  boolean takesAllFields() {
    return values.isEmpty();
  }

  /** Whether the user has given a unit for the values that state none. */
  boolean hasUnit() {
    return hasUnit;
  }

  boolean keepsLastOrLargest() {
    return meaning.keepsLastOrLargest();
  }

  /** Whether a field holds the numbers of a measure, in a record with the given fields. */
  boolean isMeasure(Field field, List<String> plainNames) {
    String name = plain(field.name());
    if (!values.isEmpty()) {
      return values.contains(name);
    }
    return plainNames.contains("value")
        ? name.equals("value")
        : !identifies(field) && !List.of("measure", "unit", "time_unit", "labels").contains(name);
  }

  /** Whether a field's name says that it is in a unit. */
  static boolean statesUnit(String name) {
    return NAME_WITH_UNIT.matcher(name.strip()).matches();
  }

  /** Whether a field's name shows that its row is a header. */
  boolean isKnown(String name) {
    return required.contains(plain(name))
        || Meaning.FIELDS.contains(plain(name))
        || name.equals(BenchmarkRuns.ERROR_FLAG);
  }

  /**
   * Adds one record.
   *
   * @param region the region where the record names none; may be empty
   */
  void add(
      Table table,
      List<Field> fields,
      String region,
      Meaning.Use use,
      UnaryOperator<String> withPoint,
      Function<String, CaseFailure> error) {
    Map<String, Field> rest = new LinkedHashMap<>();
    for (Field field : fields) {
      if (rest.put(plain(field.name()), field) != null) {
        throw error.apply(
            "two fields are called " + Words.quoted(plain(field.name())) + ". Rename one.");
      }
    }
    UnaryOperator<String> take =
        name -> Optional.ofNullable(rest.remove(name)).map(Field::text).orElse("").strip();
    String ownRegion = take.apply(regionField);
    String rank = take.apply(rankField);
    String thread = take.apply("thread");
    String measure = take.apply("measure");
    String unit = take.apply("unit");
    String timeUnit = take.apply("time_unit");
    Map<String, String> tags = packedLabels(take.apply("labels"), error);
    boolean single = values.isEmpty() && rest.containsKey("value");
    for (String label : single && labels.isEmpty() ? List.copyOf(rest.keySet()) : labels) {
      String text = label.equals("value") ? "" : take.apply(label);
      if (!text.isEmpty()) {
        tags.put(label, text);
      }
    }
    rest.forEach(
        (name, field) -> {
          boolean wanted =
              single
                  ? name.equals("value")
                  : values.isEmpty() ? !field.isText() : values.contains(name);
          if (wanted) {
            Matcher header = NAME_WITH_UNIT.matcher(field.name().strip());
            String ownMeasure = single ? measure : namesMeasure ? "" : name;
            String stated =
                header.matches()
                    ? header.group(2)
                    : unit.isEmpty() && name.endsWith("time") ? timeUnit : unit;
            Quantity cell = quantity(field, stated, error);
            meaning.add(
                table,
                new Meaning.Found(
                    cell.number(),
                    ownRegion.isEmpty() ? region : ownRegion,
                    new Labels(tags),
                    rank,
                    thread,
                    ownMeasure,
                    cell.unit()),
                use,
                withPoint,
                single
                        || !values.isEmpty()
                        || !field.text().matches("(?s).*\\p{L}.*")
                        || Printed.isNotFinite(field.text())
                    ? error
                    : cause ->
                        error.apply(
                            cause
                                + " A field that is no measure belongs under \"labels\" or \"region_from\"; \"values\" picks the measures."));
          }
        });
  }

  /** A cell's own unit counts, if it is of the kind that its record or column states. */
  private static Quantity quantity(
      Field field, String stated, Function<String, CaseFailure> error) {
    Quantity cell = Quantity.of(field.text()).orElse(new Quantity(field.text(), stated));
    if (!stated.isBlank()
        && !Unit.named(stated.strip()).base().equals(Unit.named(cell.unit().strip()).base())) {
      throw error.apply(
          Words.quoted(field.text())
              + " cannot be in "
              + stated
              + ", the unit of "
              + Words.quoted(field.name())
              + ". Mend one of them.");
    }
    return cell;
  }

  /** As {@code ranksum show --csv} writes them. */
  private static Map<String, String> packedLabels(
      String text, Function<String, CaseFailure> error) {
    Map<String, String> labels = new HashMap<>();
    for (String label : text.isEmpty() ? new String[0] : text.split(";(?=[^;=]+=)", -1)) {
      String[] parts = label.split("=", 2);
      if (parts.length < 2) {
        throw error.apply(
            "the labels are " + Words.quoted(text) + ", and must read as in size=1024;step=2.");
      }
      labels.put(parts[0].strip(), parts[1].strip());
    }
    return labels;
  }
}
