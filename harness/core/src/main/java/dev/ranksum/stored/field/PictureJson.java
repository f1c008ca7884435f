package dev.ranksum.stored.field;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.ranksum.model.field.Picture;
import dev.ranksum.stats.Doubles;
import dev.ranksum.stored.Json;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the report draws of a difference, so that it can be rendered again without the files. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record PictureJson(
    String fixed,
    SpanJson across,
    SpanJson up,
    double low,
    double high,
    double largestChange,
    Doubles before,
    Doubles now,
    Doubles change,
    int worst,
    @Nullable StepsJson steps) {
  record SpanJson(String name, double first, double last, int pixels) {
    static SpanJson of(Picture.Span of) {
      return new SpanJson(of.name(), of.first(), of.last(), of.pixels());
    }

    Picture.Span toModel() {
      return new Picture.Span(Json.required(name, "name"), first, last, pixels);
    }
  }

  record StepsJson(String name, long width, Doubles largest, Doubles oneSided) {
    StepsJson {
      Json.required(name, "name");
      if (Json.required(largest, "largest").size() != Json.required(oneSided, "one_sided").size()) {
        throw new IllegalArgumentException("\"largest\" and \"one_sided\" must be equally long");
      }
    }
  }

  PictureJson {
    Json.required(fixed, "fixed");
    long pixels = (long) Json.required(across, "across").pixels * Json.required(up, "up").pixels;
    if (across.pixels < 1
        || worst < 0
        || worst >= pixels
        || Stream.of(before, now, change)
            .anyMatch(levels -> levels == null || levels.size() != pixels)) {
      throw new IllegalArgumentException("the pixels of a picture do not fit its size");
    }
  }

  static PictureJson of(Picture of) {
    return new PictureJson(
        of.fixed(),
        SpanJson.of(of.across()),
        SpanJson.of(of.up()),
        of.low(),
        of.high(),
        of.largestChange(),
        of.before(),
        of.now(),
        of.change(),
        of.worst(),
        of.steps()
            .map(one -> new StepsJson(one.name(), one.width(), one.largest(), one.oneSided()))
            .orElse(null));
  }

  Picture toModel() {
    return new Picture(
        fixed,
        across.toModel(),
        up.toModel(),
        low,
        high,
        largestChange,
        before,
        now,
        change,
        worst,
        Optional.ofNullable(steps)
            .map(one -> new Picture.Steps(one.name, one.width, one.largest, one.oneSided)));
  }
}
