package dev.ranksum.explain;

import static java.util.stream.Collectors.joining;

import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Difference;
import dev.ranksum.model.field.FieldSummary;
import dev.ranksum.model.field.Fill;
import dev.ranksum.model.field.Norm;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The words for how a field differs. */
public final class FieldStory {
  private static final int MOST_FILES = 3;

  /** Beyond this share, a band says little, and an amount is suggested. */
  private static final double WIDEST_BAND = 1;

  private FieldStory() {}

  public static String of(Difference difference) {
    if (difference instanceof Difference.InCells cells) {
      return cells.tolerated()
          ? "within its tolerance, it differs by at most "
              + number(cells.norms().max())
              + norms(cells)
          : of(cells);
    } else if (difference instanceof Difference.Unavailable unavailable) {
      return unavailable.cause();
    } else if (difference instanceof Difference.OtherShape shape) {
      return "its shape"
          + in(shape.file())
          + " was "
          + shape.before()
          + " and is now "
          + shape.now();
    } else if (difference instanceof Difference.OtherMesh mesh) {
      return "its mesh"
          + in(mesh.file())
          + " is another: "
          + (mesh.before() == mesh.now()
              ? ""
              : Words.count(mesh.before(), "place") + " became " + whole(mesh.now()) + ", and ")
          + "the one at "
          + mesh.at()
          + (mesh.inNow() ? " is new" : " is gone");
    } else if (difference instanceof Difference.OtherFiles files) {
      return Stream.of(
              files.gone().isEmpty()
                  ? ""
                  : "it is no longer in " + Words.some(files.gone(), MOST_FILES),
              files.added().isEmpty()
                  ? ""
                  : "it is now "
                      + (files.gone().isEmpty() ? "also " : "")
                      + "in "
                      + Words.some(files.added(), MOST_FILES))
          .filter(part -> !part.isEmpty())
          .collect(joining("; "));
    }
    return "it is equal";
  }

  private static String of(Difference.InCells cells) {
    Difference.Spot worst = cells.worst();
    String at = worst.at().isEmpty() ? "" : " at " + worst.at();
    String values = ": " + movement(worst, cells.type());
    String firstStep =
        cells.firstStep().isEmpty()
            ? ""
            : "; first " + (cells.firstStep().contains("=") ? "at " : "in ") + cells.firstStep();
    if (cells.type() == CellType.TEXT) {
      return "its text differs in "
          + whole(cells.differing())
          + " of "
          + Words.count(cells.cells(), "character")
          + ", as"
          + at
          + values;
    }
    String count =
        cells.cells() == 1
            ? "it differs"
            : whole(cells.differing())
                + " of "
                + Words.count(cells.cells(), "cell")
                + (cells.differing() == 1 ? " differs" : " differ");
    if (cells.oneSided() > 0) {
      return count
          + (cells.oneSided() == cells.differing()
              ? ","
              : ", " + whole(cells.oneSided()) + " of them")
          + " by being no number on one side"
          + (cells.oneSided() > 1 ? ", first" : ",")
          + at.replaceFirst("^$", " alone")
          + values
          + firstStep
          + "; no tolerance passes that";
    }
    double share = Math.abs(worst.change() / worst.before());
    String size =
        share == cells.relative() && share <= Difference.Spot.WIDEST_SHARE
            ? Numbers.percent(share) + " %"
            : number(Math.abs(worst.change()));
    return count
        + (cells.differing() == 1 ? " by " : ", at most by ")
        + size
        + at
        + values
        + firstStep
        + norms(cells)
        + "; "
        + suggestion(cells);
  }

  private static String norms(Difference.InCells cells) {
    if (cells.cells() == 1) {
      return "";
    }
    return Stream.of(Norm.L1, Norm.L2, Norm.MAX)
        .map(
            norm -> {
              double share = cells.norms().of(norm) / cells.scale().of(norm);
              return (norm == Norm.MAX ? "max" : norm.name())
                  + " "
                  + (share < Double.MAX_VALUE / 100
                      ? Numbers.percent(share) + " %"
                      : number(cells.norms().of(norm)));
            })
        .collect(joining(", ", "; norms ", ""));
  }

  private static String suggestion(Difference.InCells cells) {
    Norm norm = cells.tolerance().norm();
    double ofLargest = cells.norms().max() / cells.scale().max();
    boolean rounding = cells.rounding();
    double share =
        norm != Norm.CELL
            ? cells.norms().of(norm) / cells.scale().of(norm)
            : rounding ? ofLargest : cells.relative();
    String tolerance =
        share <= WIDEST_BAND && share > 1e-90
            ? (norm == Norm.CELL && rounding && cells.cells() > 1 ? "norm: max, " : "")
                + "band: "
                + roundedUp(100 * share)
                + "%"
            : "absolute: " + roundedUp(cells.norms().of(norm));
    return rounding
        ? "that is the size of rounding, and {" + tolerance + "} would pass it"
        : "it would take {" + tolerance + "} to pass, which is more than rounding";
  }

  private static String roundedUp(double value) {
    return Numbers.exact(
        BigDecimal.valueOf(value).round(new MathContext(2, RoundingMode.UP)).doubleValue());
  }

  private static String movement(Difference.Spot spot, CellType type) {
    int digits =
        Double.isNaN(spot.change()) ? 3 : Numbers.digitsToTellApart(spot.before(), spot.now(), "");
    return spot.before() == spot.now()
        ? Numbers.quantity(spot.before(), "", 15)
            + " -> that "
            + (spot.change() > 0 ? "+ " : "- ")
            + Numbers.exact(Math.abs(spot.change()))
        : value(spot.before(), type, digits) + " -> " + value(spot.now(), type, digits);
  }

  private static String value(double value, CellType type, int digits) {
    if (!Double.isFinite(value)) {
      return Fill.is(value) ? "fill" : Double.toString(value);
    }
    return type == CellType.TEXT && value < 0x80
        ? Words.quoted(Character.toString((int) value))
        : Numbers.quantity(value, "", digits);
  }

  /** What is wrong with a field as a reference; empty if nothing is. */
  static Optional<String> doubt(FieldSummary summary) {
    if (summary.notFinite() > 0) {
      return Optional.of(
          whole(summary.notFinite())
              + " of its "
              + Words.count(summary.cells(), "cell")
              + " are NaN or infinite");
    }
    return summary.finite() == 0 ? Optional.of("no cell has a value") : Optional.empty();
  }

  /** As in {@code (t=3, z=50, x=100) float64, from -1.2 to 3.4}. */
  public static String of(FieldSummary summary) {
    return summary.shape()
        + " "
        + summary.type()
        + (summary.files() > 1 ? " in " + summary.files() + " files" : "")
        + (summary.finite() == 0
            ? ""
            : ", from " + number(summary.sizes().min()) + " to " + number(summary.sizes().max()));
  }

  private static String in(String file) {
    return file.isEmpty() ? "" : " in " + file;
  }

  private static String number(double value) {
    return Numbers.quantity(value, "");
  }

  private static String whole(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }
}
