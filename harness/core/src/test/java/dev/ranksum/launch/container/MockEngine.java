package dev.ranksum.launch.container;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Notes what a client asks of Docker. It has the image {@code present}, and refuses all work. */
final class MockEngine implements AutoCloseable {
  record Request(String path, @Nullable String credentials, String body) {}

  private final HttpServer server;
  private final List<Request> requests = new CopyOnWriteArrayList<>();
  private final String refusal;

  MockEngine(String refusal) throws IOException {
    this.refusal = refusal;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  String address() {
    return "tcp://localhost:" + server.getAddress().getPort();
  }

  List<Request> requestsTo(String end) {
    return requests.stream().filter(request -> request.path().endsWith(end)).toList();
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    requests.add(
        new Request(
            path,
            exchange.getRequestHeaders().getFirst("X-Registry-Auth"),
            new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
    if (path.endsWith("/images/present/json")) {
      reply(exchange, 200, "{\"Id\":\"sha256:0123456789abcdef\"}");
    } else if (path.endsWith("/json")) {
      reply(exchange, 404, "{\"message\":\"no such image\"}");
    } else if (exchange.getRequestMethod().equals("GET")) {
      reply(exchange, 200, "{\"OSType\":\"linux\"}");
    } else {
      reply(exchange, 500, "{\"message\":\"" + refusal + "\"}");
    }
  }

  private static void reply(HttpExchange exchange, int status, String json) throws IOException {
    byte[] body = json.getBytes(UTF_8);
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    exchange.sendResponseHeaders(status, body.length);
    exchange.getResponseBody().write(body);
    exchange.close();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
