package dev.ranksum.stored;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.ranksum.model.field.CellType;
import dev.ranksum.stored.field.FieldJson;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTest {
  @Test
  void aFieldComesBackWithEveryNumber() throws Exception {
    String text =
"""
{"variable":"v","shape":"2","type":"%s","files":1,"cells":2,"min":3,"max":4,"mean":5,\
"mean_size":6,"rms":7,"not_finite":8,"fills":9,"digest":"d","set":1}"""
            .formatted(CellType.INT8);
    assertThat(Json.MAPPER.writeValueAsString(Json.MAPPER.readValue(text, FieldJson.class)))
        .isEqualTo(text);
  }

  private static Object read(String model, String text) throws Exception {
    return Json.MAPPER.readValue(text, Class.forName("dev.ranksum.model." + model));
  }

  /** The names come from the records, so renaming a component changes the stored format. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Location                       | {"file":"a","line":1}
      baseline.Approval              | {"date":"d","run":"r","tools":{}}
      baseline.Approval              | {"reason":"a","commit":"c","date":"d","run":"r","tools":{"a":"b"}}
      baseline.Provenance$Difference | {"part":"p","before":"a","now":"b"}
      code.Breakdown                 | {"floor":0,"frames":[{"depth":1,"function":"f","value":2}]}
      code.Breakdown                 | {"functions":[{"name":"f","value":2,"lines":[]}],"floor":1}
      code.CodeLine                  | {"mark":"m"}
      code.CodeLine                  | {"mark":"m","value":1,"file":"f","line":2,"context_from":1,"context":["x"]}
      field.Difference$Norms         | {"l1":1,"l2":2,"max":3}
      field.Difference$Spot          | {"at":"a","reference":1,"now":2,"change":3}
      field.Picture$Span             | {"name":"x","first":0,"last":1,"pixels":2}
      field.Picture$Steps            | {"name":"t","width":1,"largest":[1],"one_sided":[0]}
      field.Snapshot                 | {"files":[{"name":"a","bytes":1}]}
      field.Snapshot                 | {"files":[],"reading":{"a":"b"}}
      metric.Counting                | {"usual_band":0.01,"by_function":true}
      metric.EachRank                | {"values":[1]}
      metric.EachRank                | {"ranks":[0],"threads":[1],"values":[1]}
      metric.RankSpread              | {"count":2,"width":1,"bins":[1]}
      metric.RankSpread              | {"count":2,"width":2,"bins":[1],"outliers":[{"rank":1,"value":2}]}
      result.UncheckedAgreement      | {"why":"alone","metric":"m","case":"c"}
      review.Since$Commits           | {"from":"a","to":"b","count":1,"uncommitted":false}
      """)
  void aRecordOfTheModelKeepsItsSpelling(String model, String text) throws Exception {
    assertThat(Json.MAPPER.writeValueAsString(read(model, text))).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Location          | {"line":1}                                | "file" is missing
      Location          | {"file":null}                             | "file" is missing
      baseline.Approval | {"date":"d","run":"r","tools":{"a":null}} | "tools" holds a null
      field.Snapshot    | {"files":[null]}                          | "files" holds a null
      field.StoredFile  | {"name":"a","sha256":"../b"}              | "sha256" must be 64
      metric.EachRank   | {"ranks":[0]}                             | "values" is missing
      metric.EachRank   | {"values":["NaN"]}                        | "values" must be finite
      metric.RankSpread | {"count":3,"width":1,"bins":[1,2]}        | 2 bins for 3 ranks
      """)
  void aDamagedRecordIsRefused(String model, String text, String cause) {
    assertThat(Json.cause(assertThrows(JsonProcessingException.class, () -> read(model, text))))
        .startsWith(cause);
  }
}
