package dev.ranksum.stored.results;

import dev.ranksum.model.Location;
import dev.ranksum.stored.Json;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

record LocationJson(String file, int line) {
  LocationJson {
    Json.required(file, "file");
  }

  static @Nullable LocationJson of(Optional<Location> place) {
    return place.map(one -> new LocationJson(one.file(), one.line())).orElse(null);
  }

  static Optional<Location> toModel(@Nullable LocationJson place) {
    return Optional.ofNullable(place).map(one -> new Location(one.file, one.line));
  }
}
