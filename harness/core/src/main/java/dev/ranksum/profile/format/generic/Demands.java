package dev.ranksum.profile.format.generic;

import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.format.Table;
import java.util.List;

/**
 * How much a user demands of what {@code regex} and {@code table} find.
 *
 * @param optional whether it is no error to find nothing
 * @param ungated the measures that are gated only when a tolerance names them
 */
record Demands(boolean optional, List<String> ungated) {
  static final List<String> KEYS = List.of("optional", "ungated");

  static Demands of(Settings settings) {
    return new Demands(settings.flag("optional").orElse(false), settings.texts("ungated"));
  }

  void send(Table table, Sink sink) {
    table.sendTo(
        new Sink() {
          @Override
          public Channel channel(String region, Labels labels, Measure measure) {
            boolean free = ungated.stream().anyMatch(measure.name()::equalsIgnoreCase);
            return sink.channel(region, labels, free ? measure.gated(Gate.WHEN_NAMED) : measure);
          }

          @Override
          public boolean wantsDetail() {
            return sink.wantsDetail();
          }
        });
  }
}
