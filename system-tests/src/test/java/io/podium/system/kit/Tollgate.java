package io.podium.system.kit;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** A proxy that passes on only a command's first few posts, so that a test can kill the command at a known point. */
public final class Tollgate implements AutoCloseable {
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final AtomicInteger postsLeft;

    public Tollgate(Http target, int posts) throws IOException {
        postsLeft = new AtomicInteger(posts);
        HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        server.createContext("/", exchange -> {
            if (exchange.getRequestMethod().equals("POST") && postsLeft.decrementAndGet() < 0) {
                return;
            }
            HttpRequest.Builder request = target.request(
                            exchange.getRequestURI().toString())
                    .method(
                            exchange.getRequestMethod(),
                            HttpRequest.BodyPublishers.ofByteArray(
                                    exchange.getRequestBody().readAllBytes()));
            exchange.getRequestHeaders()
                    .getOrDefault("Authorization", List.of())
                    .forEach(token -> request.header("Authorization", token));
            HttpResponse<byte[]> answer = client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray())
                    .join();
            postsLeft.addAndGet(
                    answer.statusCode() == 503 && exchange.getRequestMethod().equals("POST") ? 1 : 0);
            exchange.sendResponseHeaders(answer.statusCode(), 0);
            exchange.getResponseBody().write(answer.body());
            exchange.close();
        });
        server.start();
    }

    /** Runs the command through the proxy, and kills it once a post of its is held up. */
    public void killMidway(Release podium, String... arguments) {
        try (PodiumProcess command = podium.with(
                        "PODIUM_URL",
                        Http.onLoopback(server.getAddress().getPort()).url())
                .start(arguments)) {
            Patience.await("a post to be held up")
                    .failFast(command::requireAlive)
                    .until(() -> postsLeft.get() < 0);
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
