package dev.ranksum.stored.baseline;

import dev.ranksum.model.field.FieldSummary;
import dev.ranksum.model.field.Snapshot;
import dev.ranksum.stored.field.FieldJson;

/** A field's summary, with the files that hold its values. */
record SummaryJson(FieldSummary field, Snapshot reference) {
  SummaryJson {
    FieldJson.requireHashes(reference);
  }
}
