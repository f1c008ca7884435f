package dev.ranksum.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ranksum.testing.Browser;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** A figure as a browser shows it. */
record ShownFigure(Browser browser, String title) {
  private static final Pattern QUANTITY =
      Pattern.compile("([-+]?[\\d.]+)(?: (?:([numkMGT])(?:s|B)?|s|B))?");
  private static final Map<String, Double> PREFIXES =
      Map.of("n", 1e-9, "u", 1e-6, "m", 1e-3, "k", 1e3, "M", 1e6, "G", 1e9, "T", 1e12);

  List<String> texts(String selector) {
    List<String> texts =
        browser.strings(
            """
            return [...document.querySelectorAll('figure')]
              .filter(figure => figure.querySelector('h3').textContent === arguments[0])
              .flatMap(figure => [...figure.querySelectorAll(arguments[1])])
              .map(element => element.matches('text') ? element.firstChild.data : (element.innerText ?? element.textContent).trim())
            """,
            title,
            selector);
    assertThat(texts)
        .as("%s in %s, among %s", selector, title, browser.texts("figure h3"))
        .isNotEmpty();
    return texts;
  }

  /** What a pointer shows on the marks of a style. */
  List<String> tips(String style) {
    return texts(":scope > svg > path" + style + " > title");
  }

  /** The number that ends a text, in its base unit. */
  static double number(String text) {
    Matcher quantity = QUANTITY.matcher(text.replaceFirst(".*: ", ""));
    assertThat(quantity.matches()).as(text).isTrue();
    return Double.parseDouble(quantity.group(1))
        * (quantity.group(2) == null ? 1 : PREFIXES.get(quantity.group(2)));
  }

  /** Figures give three digits. */
  static void assertNumbers(List<String> texts, DoubleStream expected) {
    double[] values = expected.toArray();
    assertThat(texts).hasSize(values.length);
    for (int i = 0; i < values.length; i++) {
      assertThat(number(texts.get(i)))
          .as("%s", texts)
          .isCloseTo(values[i], within(0.005 * Math.abs(values[i])));
    }
  }
}
