package dev.ranksum.field.read.vtk.xml;

import java.io.IOException;
import java.util.Base64;

/** Decodes base64 at any place, which works because VTK breaks no lines within it. */
record Base64Bytes(ByteAccess text) implements ByteAccess {
  @Override
  public void read(long at, byte[] into, int from, int length) throws IOException {
    int skipped = (int) (at % 3);
    byte[] letters = text.read(at / 3 * 4, (skipped + length + 2) / 3 * 4);
    byte[] bytes;
    try {
      bytes = Base64.getDecoder().decode(letters);
    } catch (IllegalArgumentException e) {
      throw new Damage("its base64 is damaged, cut short or broken into lines.");
    }
    if (bytes.length < skipped + length) {
      throw Damage.cutShort();
    }
    System.arraycopy(bytes, skipped, into, from, length);
  }

  /** What follows a header. Writers encode the two together, or pad the header and start anew. */
  ByteAccess afterHeader(long length) throws IOException {
    long letters = (length + 2) / 3 * 4;
    return text.read(letters - 1, 1)[0] == '='
        ? new Base64Bytes(text.after(letters))
        : after(length);
  }
}
