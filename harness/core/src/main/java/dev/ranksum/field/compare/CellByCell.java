package dev.ranksum.field.compare;

import dev.ranksum.field.array.Box;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Difference;
import dev.ranksum.model.field.FieldSummary;
import dev.ranksum.model.field.FieldTolerance;
import dev.ranksum.model.field.Norm;
import dev.ranksum.model.field.Picture;
import dev.ranksum.stats.Doubles;
import java.io.IOException;
import java.util.List;

/**
 * Compares two fields whose parts have been paired. Where there are several parts, those are the
 * steps.
 */
public final class CellByCell {
  /** Opens parts, each of which can be read until the next is opened. */
  public interface Parts {
    Part.Alignment open(int position) throws IOException;
  }

  private final List<String> files;
  private final Parts parts;
  private final FieldSummary reference;
  private final FieldTolerance tolerance;
  private final Allowed allowed;

  private record Worker(Pair pair, Shape shape, int part, int stepAxis, Tally tally)
      implements Tiles.Worker {
    @Override
    public void visit(Box box) throws IOException {
      pair.read(box);
      box.forEachRow(
          (index, at, length) -> {
            long flat = shape.flat(index);
            if (stepAxis >= 0 && stepAxis == index.length - 1) {
              for (int i = 0; i < length; i++) {
                tally.add(pair, at + i, 1, part, flat + i, index[stepAxis] + i);
              }
            } else {
              tally.add(pair, at, length, part, flat, stepAxis < 0 ? part : index[stepAxis]);
            }
          });
    }
  }

  public CellByCell(
      List<String> files, Parts parts, FieldSummary reference, FieldTolerance tolerance) {
    this.files = files;
    this.parts = parts;
    this.reference = reference;
    this.tolerance = tolerance;
    allowed = Allowed.of(tolerance, reference.sizes().largest());
  }

  public Difference compare() throws IOException {
    Tally total = null;
    long cells = 0;
    for (int i = 0; i < files.size(); i++) {
      Part.Alignment alignment = parts.open(i);
      if (alignment instanceof Part.Unfit unfit) {
        return unfit.why();
      }
      Part part = ((Part.Aligned) alignment).part();
      cells += part.shape().cells();
      for (Worker worker : tally(part, i)) {
        if (total == null) {
          total = worker.tally;
        } else {
          total.add(worker.tally);
        }
      }
    }
    return total == null || total.worst().equals(Tally.Cell.NONE)
        ? new Difference.None()
        : describe(total, cells);
  }

  private List<Worker> tally(Part part, int position) throws IOException {
    int stepAxis = stepAxisOf(part);
    long steps = stepAxis < 0 ? files.size() : part.now().dimensions().get(stepAxis).size();
    Tiles tiles = Tiles.of(List.of(part.before(), part.now()));
    return tiles.share(
        () ->
            new Worker(
                new Pair(part.before(), part.now(), tiles.room()),
                part.shape(),
                position,
                stepAxis,
                new Tally(allowed, steps)));
  }

  private int stepAxisOf(Part part) {
    return files.size() > 1 ? -1 : part.shape().stepAxis();
  }

  private Difference describe(Tally tally, long cells) throws IOException {
    // Cells that are fill on both sides must not water a norm down.
    long counted = Math.min(cells, reference.finite());
    Difference.Norms norms =
        new Difference.Norms(
            tally.moments.meanSize(counted),
            tally.moments.rms(counted),
            Math.max(0, tally.largest.badness()));
    Difference.Norms scale =
        new Difference.Norms(
            reference.sizes().meanSize(), reference.sizes().rms(), reference.sizes().largest());
    Norm norm = tolerance.norm();
    double leeway = Allowed.EDGE * tolerance.around(scale.of(norm));
    boolean tolerated =
        tally.differing == 0
            || (tally.oneSided == 0
                && (norm == Norm.L1 || norm == Norm.L2)
                && leeway > 0
                && norms.of(norm) <= leeway);
    Tally.Cell worst = tally.worst();
    Part part = ((Part.Aligned) parts.open(worst.part())).part();
    int stepAxis = stepAxisOf(part);
    String axis = stepAxis < 0 ? "file" : part.now().dimensions().get(stepAxis).name();
    String stepName = axis.isEmpty() ? "step" : axis;
    boolean hasSteps = tally.largestByStep.length > 1;
    String firstStep =
        !hasSteps || tally.differing == 0
            ? ""
            : stepAxis < 0 ? files.get((int) tally.firstStep) : stepName + "=" + tally.firstStep;
    // A line over the steps already shows their course.
    Picture.Steps steps =
        hasSteps && (stepAxis < 0 || part.now().dimensions().size() > 1)
            ? new Picture.Steps(
                stepName,
                tally.stepsABin,
                Doubles.of(tally.largestByStep),
                Doubles.of(tally.oneSidedByStep))
            : null;
    CellType coarser =
        reference.type().epsilon() > part.now().type().epsilon()
            ? reference.type()
            : part.now().type();
    // Rounding grows with the largest values that were added up, and not with a cell's own. One
    // that held still may be a marker, such as 1e30 for land.
    boolean rounding = norms.max() <= Math.pow(coarser.epsilon(), 2 / 3.0) * tally.largestMoved;
    return new Difference.InCells(
        tolerated,
        tolerance,
        coarser,
        cells,
        tally.differing,
        tally.oneSided,
        new Difference.Spot(part.spell(worst.flat()), worst.before(), worst.now(), worst.change()),
        Math.max(0, tally.mostRelative.badness()),
        rounding,
        norms,
        scale,
        firstStep,
        tolerated || cells < 2 || part.now().type() == CellType.TEXT
            ? null
            : new Slice(part, worst.flat(), allowed).draw(steps));
  }
}
