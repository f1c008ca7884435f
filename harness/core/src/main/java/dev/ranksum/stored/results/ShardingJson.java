package dev.ranksum.stored.results;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Shard;
import dev.ranksum.model.result.Sharding;
import dev.ranksum.model.result.UncheckedAgreement;
import dev.ranksum.stored.Json;
import dev.ranksum.text.Words;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A run's {@code sharding}. */
record ShardingJson(
    int count,
    List<HeldJson> shards,
    List<String> terms,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable Map<String, String> edited,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable Map<String, String> untracked,
    List<String> idle,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<String> idleChecks,
    List<DoubtJson> doubts,
    List<String> cases) {
  record DoubtJson(UncheckedAgreement.Why why, String metric, @JsonProperty("case") String caseId) {
    DoubtJson {
      Json.required(why, "why");
      Json.required(metric, "metric");
      Json.required(caseId, "case");
    }
  }

  record HeldJson(int index, String run) {
    HeldJson {
      // It names a record of the history, and a run's folder.
      if (!RunResult.ID.matcher(Json.required(run, "run")).matches()) {
        throw new IllegalArgumentException(Words.quoted(run) + " is no id of a run");
      }
    }
  }

  ShardingJson {
    shards = List.copyOf(Json.required(shards, "shards"));
    terms = List.copyOf(Json.required(terms, "terms"));
    idle = List.copyOf(Json.required(idle, "idle"));
    doubts = List.copyOf(Json.required(doubts, "doubts"));
    cases = List.copyOf(Json.required(cases, "cases"));
    if (shards.isEmpty()
        || shards.stream().map(held -> new Shard(held.index, count)).distinct().count()
            < shards.size()) {
      throw new IllegalArgumentException("\"shards\" must name one shard or more, each once");
    }
  }

  static ShardingJson of(Sharding of) {
    return new ShardingJson(
        of.count(),
        of.runs().entrySet().stream()
            .map(held -> new HeldJson(held.getKey(), held.getValue()))
            .toList(),
        of.terms(),
        of.edits().sources(),
        of.edits().others(),
        of.idle().stream().map(Problem::message).toList(),
        of.idle().isEmpty()
            ? null
            : of.idle().stream().filter(one -> !one.isWarning()).map(Problem::message).toList(),
        of.doubts().stream()
            .map(doubt -> new DoubtJson(doubt.why(), doubt.metric(), doubt.caseId()))
            .toList(),
        of.cases());
  }

  /** Results without {@code idle_checks} tell a check only by its words. */
  private boolean isCheck(String rule) {
    return idleChecks == null ? rule.contains("holds nothing") : idleChecks.contains(rule);
  }

  Sharding toModel() {
    return new Sharding(
        count,
        shards.stream().collect(toMap(HeldJson::index, HeldJson::run)),
        cases,
        terms,
        new Sharding.Edits(
            requireNonNullElse(edited, Map.of()), requireNonNullElse(untracked, Map.of())),
        idle.stream().map(rule -> Problem.idleRule(isCheck(rule), rule)).toList(),
        doubts.stream()
            .map(doubt -> new UncheckedAgreement(doubt.why, doubt.metric, doubt.caseId))
            .toList());
  }
}
