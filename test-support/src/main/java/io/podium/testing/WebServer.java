package io.podium.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;

/** A publisher's site on loopback. It answers what a test has put at each path, and remembers who asked. */
public final class WebServer implements AutoCloseable {
    /** A request, with its headers' names in any case. */
    public record Asked(String method, String path, Map<String, List<String>> headers, String body) {
        public String header(String name) {
            return String.join(",", headers.getOrDefault(name, List.of()));
        }
    }

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<String, HttpHandler> handlers = new ConcurrentHashMap<>();
    private final Queue<Asked> asked = new ConcurrentLinkedQueue<>();

    public WebServer() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/", this::dispatch);
        server.start();
    }

    private void dispatch(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getRawPath();
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            asked.add(new Asked(exchange.getRequestMethod(), path, exchange.getRequestHeaders(), body));
            handlers.getOrDefault(path, missing -> send(missing, 404, new byte[0]))
                    .handle(exchange);
        }
    }

    public InetSocketAddress address() {
        return server.getAddress();
    }

    /** With its port. */
    public String host() {
        return "127.0.0.1:" + address().getPort();
    }

    public String url(String path) {
        return "http://" + host() + path;
    }

    public void handle(String path, HttpHandler handler) {
        handlers.put(path, handler);
    }

    /** The headers are names and values in turn. */
    public void put(String path, int status, byte[] body, String... headers) {
        handle(path, exchange -> send(exchange, status, body, headers));
    }

    public void put(String path, String body, String... headers) {
        put(path, 200, body.getBytes(UTF_8), headers);
    }

    public void refuse(String path, int status, String... headers) {
        put(path, status, new byte[0], headers);
    }

    /** A body that never ends, with this pause between its pieces. */
    public void drip(String path, int pieceBytes, Duration pause) {
        handle(path, exchange -> {
            exchange.sendResponseHeaders(200, 0);
            while (!threads.isShutdown()) {
                exchange.getResponseBody().write(" ".repeat(pieceBytes).getBytes(UTF_8));
                exchange.getResponseBody().flush();
                LockSupport.parkNanos(pause.toNanos());
            }
        });
    }

    public static void send(HttpExchange exchange, int status, byte[] body, String... headers) throws IOException {
        for (int i = 0; i < headers.length; i += 2) {
            exchange.getResponseHeaders().add(headers[i], headers[i + 1]);
        }
        exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
        exchange.getResponseBody().write(body);
    }

    public List<Asked> asked() {
        return List.copyOf(asked);
    }

    public List<Asked> asked(String path) {
        return asked.stream().filter(request -> request.path().equals(path)).toList();
    }

    @Override
    public void close() {
        threads.shutdownNow();
        server.stop(0);
    }
}
