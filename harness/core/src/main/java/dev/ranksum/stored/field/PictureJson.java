package dev.ranksum.stored.field;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.ranksum.model.field.Picture;
import dev.ranksum.model.field.Picture.Steps;
import dev.ranksum.stats.Doubles;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the report draws of a difference, so that it can be rendered again without the files. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record PictureJson(
    String fixed,
    Picture.Span across,
    Picture.Span up,
    double low,
    double high,
    double largestChange,
    Doubles before,
    Doubles now,
    Doubles change,
    int worst,
    @Nullable Steps steps) {
  PictureJson {
    if (steps != null && steps.largest().size() != steps.oneSided().size()) {
      throw new IllegalArgumentException("\"largest\" and \"one_sided\" must be equally long");
    }
    long pixels = (long) across.pixels() * up.pixels();
    if (across.pixels() < 1
        || worst < 0
        || worst >= pixels
        || Stream.of(before, now, change).anyMatch(levels -> levels.size() != pixels)) {
      throw new IllegalArgumentException("the pixels of a picture do not fit its size");
    }
  }

  static PictureJson of(Picture of) {
    return new PictureJson(
        of.fixed(),
        of.across(),
        of.up(),
        of.low(),
        of.high(),
        of.largestChange(),
        of.before(),
        of.now(),
        of.change(),
        of.worst(),
        of.steps().orElse(null));
  }

  Picture toModel() {
    return new Picture(
        fixed,
        across,
        up,
        low,
        high,
        largestChange,
        before,
        now,
        change,
        worst,
        Optional.ofNullable(steps));
  }
}
