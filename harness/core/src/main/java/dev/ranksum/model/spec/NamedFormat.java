package dev.ranksum.model.spec;

import java.util.List;

/** Collectors and checks that go by one name: a project's own format, or one that ships as YAML. */
public record NamedFormat(String name, List<Case.Collect> collect, List<Case.Check> checks) {}
