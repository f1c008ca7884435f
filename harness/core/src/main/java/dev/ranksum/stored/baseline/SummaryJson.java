package dev.ranksum.stored.baseline;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ranksum.model.field.Field;
import dev.ranksum.model.field.Snapshot;
import dev.ranksum.stored.Json;
import dev.ranksum.stored.field.FieldJson;
import dev.ranksum.stored.field.SnapshotJson;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A field's summary, with the files that hold its values. */
record SummaryJson(ObjectNode field, SnapshotJson reference) {
  SummaryJson {
    Json.required(field, "field");
    Json.required(reference, "reference")
        .files()
        .forEach(file -> Json.required(file.sha256(), "sha256"));
  }

  static SummaryJson of(Field of) {
    ObjectNode summary = Json.MAPPER.valueToTree(FieldJson.of(of, new ArrayList<>()));
    return new SummaryJson(
        summary.remove(List.of("variable", "set")), SnapshotJson.of(of.snapshot()));
  }

  /** With {@code shared} giving one object for equal sets of files, which many variables have. */
  Field toModel(String variable, UnaryOperator<Snapshot> shared) throws JsonProcessingException {
    return Json.MAPPER
        .treeToValue(field.deepCopy().put("variable", variable).put("set", 0), FieldJson.class)
        .toModel(List.of(shared.apply(reference.toModel())), true);
  }
}
