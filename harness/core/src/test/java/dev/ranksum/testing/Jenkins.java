package dev.ranksum.testing;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Serves a folder on the loopback address, under the content policy that Jenkins has by default.
 */
public final class Jenkins implements AutoCloseable {
  private static final String POLICY =
      "sandbox; default-src 'none'; img-src 'self'; style-src 'self'";

  private final HttpServer server;

  public Jenkins(Path folder) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          String name = exchange.getRequestURI().getPath().substring(1);
          exchange.getResponseHeaders().add("Content-Security-Policy", POLICY);
          exchange
              .getResponseHeaders()
              .add("Content-Type", "text/" + name.replaceFirst(".*\\.", ""));
          exchange.sendResponseHeaders(200, 0);
          try (OutputStream body = exchange.getResponseBody()) {
            Files.copy(folder.resolve(name), body);
          }
        });
    server.start();
  }

  public String address(String page) {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/" + page;
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
