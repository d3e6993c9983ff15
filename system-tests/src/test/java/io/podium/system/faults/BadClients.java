package io.podium.system.faults;

import static io.podium.system.kit.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.podium.system.kit.Http;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** Clients that are too large, too slow or silent, all at once, against an ingest with a small heap. */
final class BadClients {
    private static final int MIB = 1 << 20;
    private static final String HEAD = "POST /v1/views HTTP/1.1\r\nHost: podium\r\n";

    private BadClients() {}

    static void connect(Trial trial) throws IOException {
        Http ingest = trial.pick(trial.site.ingests).http();
        exceedEveryLimit(ingest);

        List<Socket> stalled = new ArrayList<>();
        // The unfinished bodies add up to more than the heap.
        String almostWhole = HEAD + "Content-Length: " + MIB + "\r\n\r\n" + " ".repeat(MIB - 1);
        for (int i = 0; i < 200; i++) {
            for (String start : List.of("", HEAD, "GET /none HTTP/1.1\r\nHost: podium\r\n\r\n", almostWhole)) {
                stalled.add(open(ingest, start));
            }
        }
        try (Socket dripping = open(ingest, HEAD + "X-Slow: ")) {
            await("a dripping header to be cut off").until(() -> !write(dripping, "a"));
        }
        for (Socket socket : stalled) {
            awaitEnd(socket);
        }
    }

    private static void exceedEveryLimit(Http ingest) throws IOException {
        String view = "{\"videoId\":\"a\",\"sessionId\":\"s\",\"watchedSec\":45}";
        assertThat(post(ingest, "[" + (view + ",").repeat(1000) + view + "]"))
                .as("1,001 views")
                .isEqualTo(413);
        assertThat(post(ingest, view + " ".repeat(MIB))).as("over 1 MiB").isEqualTo(413);
        assertThat(post(ingest, "{\"a\":" + "[".repeat(MIB / 2)))
                .as("deep nesting")
                .isEqualTo(400);
        assertThat(post(ingest, view.replace("45", "9".repeat(MIB / 2))))
                .as("a long number")
                .isEqualTo(400);
        assertThat(post(ingest, view.replace("\"a\"", '"' + "a".repeat(129) + '"')))
                .as("a long id")
                .isEqualTo(400);
        assertThat(post(ingest, view.replace("\"s\"", '"' + "s".repeat(1025) + '"')))
                .as("a long session")
                .isEqualTo(400);

        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(packed)) {
            byte[] spaces = " ".repeat(MIB).getBytes(UTF_8);
            for (int i = 0; i < 200; i++) {
                gzip.write(spaces);
            }
        }
        assertThat(Http.send(ingest.request("/v1/views")
                                .header("Content-Encoding", "gzip")
                                .POST(BodyPublishers.ofByteArray(packed.toByteArray())))
                        .statusCode())
                .as("gzip that expands past the heap")
                .isEqualTo(413);
    }

    /** Ingest closes the connection after some refusals, which can break the next request, so that is sent again. */
    private static int post(Http ingest, String body) {
        return await("an answer")
                .ignoreException(UncheckedIOException.class)
                .until(
                        () -> Http.send(ingest.request("/v1/views").POST(BodyPublishers.ofString(body)))
                                .statusCode(),
                        status -> status != 503);
    }

    private static Socket open(Http ingest, String start) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), ingest.port());
        socket.setSoTimeout(120_000);
        write(socket, start);
        return socket;
    }

    /** False if the server has closed the connection. */
    private static boolean write(Socket socket, String text) throws IOException {
        try {
            socket.getOutputStream().write(text.getBytes(UTF_8));
            return true;
        } catch (SocketException closed) {
            return false;
        }
    }

    /** Throws if the server keeps the connection open. */
    private static void awaitEnd(Socket socket) throws IOException {
        try (socket) {
            socket.getInputStream().readAllBytes();
        } catch (SocketException reset) {
            // The server closed it with bytes unread.
        }
    }
}
