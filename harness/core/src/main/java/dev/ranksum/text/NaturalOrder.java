package dev.ranksum.text;

/**
 * Orders text with runs of digits as numbers, so that {@code size=64} precedes {@code size=1024}.
 */
public final class NaturalOrder {
  private NaturalOrder() {}

  public static int compare(String left, String right) {
    int i = 0;
    int j = 0;
    while (i < left.length() && j < right.length()) {
      int leftDigits = digitsAt(left, i);
      int rightDigits = digitsAt(right, j);
      if (leftDigits > 0 && rightDigits > 0 && leftDigits != rightDigits) {
        return Integer.compare(leftDigits, rightDigits);
      }
      int length = Math.max(1, Math.min(leftDigits, rightDigits));
      for (int end = i + length; i < end; i++, j++) {
        if (left.charAt(i) != right.charAt(j)) {
          return Character.compare(left.charAt(i), right.charAt(j));
        }
      }
    }
    return Integer.compare(left.length() - i, right.length() - j);
  }

  private static int digitsAt(String text, int start) {
    int end = start;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
      end++;
    }
    return end - start;
  }
}
