package dev.ranksum.input;

import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Opens a tool's XML, which needs neither a DTD nor namespaces. */
public final class Xml {
  private Xml() {}

  public static XMLStreamReader of(InputStream in) throws XMLStreamException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    // Left to decode bytes itself, the parser prints to standard error when one is no UTF-8.
    return factory.createXMLStreamReader(new InputStreamReader(in, StandardCharsets.UTF_8));
  }
}
