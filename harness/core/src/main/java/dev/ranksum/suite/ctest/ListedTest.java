package dev.ranksum.suite.ctest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One test of CTest's listing.
 *
 * @param config the configuration that it was listed for, such as Release
 * @param command empty if CTest has not found its program
 */
record ListedTest(
    String name, Optional<String> config, List<String> command, Map<String, JsonNode> properties) {
  record Property(String name, JsonNode value) {
    Property {
      requireNonNull(name, "a property has no name");
      requireNonNull(value, "a property has no value");
    }
  }

  @JsonCreator
  static ListedTest of(
      @JsonProperty(value = "name", required = true) String name,
      @JsonProperty("config") @Nullable String config,
      @JsonProperty("command") @Nullable List<String> command,
      @JsonProperty("properties") @Nullable List<Property> properties) {
    Map<String, JsonNode> values = new HashMap<>();
    // CTest's own properties come before those that a project made up.
    requireNonNullElse(properties, List.<Property>of())
        .forEach(one -> values.putIfAbsent(one.name(), one.value()));
    return new ListedTest(
        requireNonNull(name, "a test has no name"),
        Optional.ofNullable(config),
        List.copyOf(requireNonNullElse(command, List.<String>of())),
        values);
  }

  JsonNode get(String property) {
    return properties.getOrDefault(property, MissingNode.getInstance());
  }

  List<String> texts(String property) {
    List<String> texts = new ArrayList<>();
    get(property).forEach(value -> texts.add(value.asText()));
    return texts;
  }

  boolean isDisabled() {
    return get("DISABLED").asBoolean();
  }
}
