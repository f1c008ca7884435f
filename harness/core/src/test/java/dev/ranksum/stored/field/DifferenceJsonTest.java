package dev.ranksum.stored.field;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ranksum.model.field.Difference;
import dev.ranksum.model.field.FieldTolerance;
import dev.ranksum.model.field.Norm;
import dev.ranksum.stored.Json;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class DifferenceJsonTest {
  private static final String FIGURES =
      """
      "tolerated":false,"norm":"l2","band":0.25,"absolute":0,"type":"float64","cells":2,\
      "differing":1,"one_sided":0,"worst":{"at":"(1)","reference":0,"now":3,"change":3},\
      "relative":"Infinity","rounding":false,"norms":{"l1":1,"l2":2,"max":3},\
      "reference_norms":{"l1":4,"l2":5,"max":6}""";
  private static final String PICTURE =
      """
      "picture":{"fixed":"","across":{"name":"x","first":0,"last":1,"pixels":2},\
      "up":{"name":"","first":0,"last":0,"pixels":1},"low":0,"high":3,"largest_change":3,\
      "before":[0,0],"now":[0,999],"change":[0,999],"worst":1""";
  private static final String STEPS =
      """
      "steps":{"name":"t","width":1,"largest":[0,3],"one_sided":[0,0]}""";

  private static DifferenceJson read(String text) throws IOException {
    return Json.MAPPER.readValue(text, DifferenceJson.class);
  }

  /** The names come from the model's records, so renaming one changes the stored format. */
  @Test
  void theStoredTextComesBack() throws IOException {
    for (String text :
        new String[] {
          "{%s}".formatted(FIGURES),
          "{%s,%s}}".formatted(FIGURES, PICTURE),
          "{\"other_case\":\"b\",%s,\"first_step\":\"t=1\",%s,%s}}"
              .formatted(FIGURES, PICTURE, STEPS)
        }) {
      Difference.InCells cells = read(text).inCells();
      assertThat(cells.tolerance()).isEqualTo(new FieldTolerance(Norm.L2, 0.25, 0));
      assertThat(cells.firstStep()).isNotNull();
      assertThat(Json.MAPPER.writeValueAsString(read(text))).isEqualTo(text);
    }
  }

  @Test
  void aPictureThatLacksPixelsIsDamaged() {
    assertThatThrownBy(() -> read("{%s,%s}}".formatted(FIGURES, PICTURE.replace("[0,0]", "[0]"))))
        .hasMessageContaining("the pixels of a picture do not fit its size");
  }
}
