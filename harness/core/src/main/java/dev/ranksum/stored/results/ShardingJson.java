package dev.ranksum.stored.results;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Shard;
import dev.ranksum.model.result.Sharding;
import dev.ranksum.model.result.UncheckedAgreement;
import dev.ranksum.text.Words;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A run's {@code sharding}. */
record ShardingJson(
    int count,
    List<HeldJson> shards,
    List<String> terms,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> edited,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> untracked,
    List<String> idle,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<String> idleChecks,
    List<UncheckedAgreement> doubts,
    List<String> cases) {
  record HeldJson(int index, String run) {
    HeldJson {
      // It names a record of the history, and a run's folder.
      if (!RunResult.ID.matcher(run).matches()) {
        throw new IllegalArgumentException(Words.quoted(run) + " is no id of a run");
      }
    }
  }

  ShardingJson {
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
        of.doubts(),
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
        new Sharding.Edits(edited, untracked),
        idle.stream().map(rule -> Problem.idleRule(isCheck(rule), rule)).toList(),
        doubts);
  }
}
