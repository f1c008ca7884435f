package dev.ranksum.instrument;

import dev.ranksum.profile.code.Place;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The places that {@code common/places.h} names. */
public final class CallPlaces {
  /** Stands for the object, with the function and the file. The address is then the line. */
  private static final Pattern IN_PYTHON = Pattern.compile("python:([^:]+):(.+)", Pattern.DOTALL);

  private CallPlaces() {}

  public static Place of(String object, long address) {
    Matcher python = IN_PYTHON.matcher(object);
    return python.matches()
        ? Place.inSource(python.group(1), python.group(2), (int) address)
        : Place.at(object, address);
  }
}
