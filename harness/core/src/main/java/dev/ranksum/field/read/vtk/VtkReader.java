package dev.ranksum.field.read.vtk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ranksum.field.array.FieldFile;
import dev.ranksum.field.array.FieldReader;
import dev.ranksum.field.array.Member;
import dev.ranksum.field.read.vtk.xml.Document;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.regex.Pattern;

/** VTK's XML files of images, grids and meshes, serial or parallel. */
public final class VtkReader implements FieldReader {
  private static final String LEGACY = "# vtk DataFile";

  /** Before the first tag there may be a byte-order mark. */
  private static final Pattern XML =
      Pattern.compile("(?s)(?:\u00ef\u00bb\u00bf)?\\s*+(?:<[?!].*?)?<VTKFile\\b");

  /** A legacy file is recognised in order to refuse it, before it passes for a table. */
  @Override
  public boolean recognises(byte[] head) {
    String text = new String(head, ISO_8859_1);
    return text.startsWith(LEGACY) || XML.matcher(text).lookingAt();
  }

  @Override
  public FieldFile open(Member file) throws IOException {
    try (InputStream in = Files.newInputStream(file.path())) {
      if (new String(in.readNBytes(LEGACY.length()), ISO_8859_1).equals(LEGACY)) {
        throw file.error(
            "it is in VTK's legacy format, which is not read. Write VTK XML, such as .vtu or .vti.");
      }
    }
    return DataSet.of(Document.read(file));
  }
}
