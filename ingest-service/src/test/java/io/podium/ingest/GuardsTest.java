package io.podium.ingest;

import static io.podium.ingest.RunningIngest.view;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.podium.testing.KafkaBroker;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Clients that stall, hang up or send too much. */
@ExtendWith(SharedBroker.class)
class GuardsTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final String MEMORY = "podium.ingest.body.memory";
    private static final String PATIENT = "--podium.ingest.ack-timeout=30s";

    @Test
    void stalledBodyIsAnsweredAndItsConnectionClosed(KafkaBroker broker) throws IOException {
        try (RunningIngest ingest = new RunningIngest(broker, "--podium.ingest.body-timeout=1s");
                Socket silent = begin(ingest, 1000, "");
                Socket stalled = begin(ingest, 1000, view("stalled", ""))) {
            assertThat(new String(silent.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 408");
            assertThat(new String(stalled.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 408");
            assertThat(ingest.gauge(MEMORY)).isZero();
            assertThat(ingest.logged("stalled")).isEmpty();
        }
    }

    @Test
    void unfinishedBodiesHoldBoundedMemoryAndLeaveRoomForPlayers(KafkaBroker broker) throws IOException {
        try (RunningIngest ingest = new RunningIngest(
                broker, PATIENT, "--podium.ingest.body-memory=2MB", "--podium.ingest.body-timeout=10m")) {
            try (Socket hog = begin(ingest, 1 << 20, view("cut", "") + " ".repeat(1_000_000))) {
                await().atMost(PATIENCE).until(() -> ingest.gauge(MEMORY) >= 1_000_000);

                // The refusal closes the connection, possibly while this is still writing.
                try (Socket second = begin(ingest, 1 << 20, "")) {
                    await().atMost(PATIENCE)
                            .pollInterval(Duration.ofMillis(1))
                            .ignoreExceptions()
                            .until(() -> {
                                boolean refused = ingest.count("podium.ingest.requests", "outcome", "overloaded") == 1;
                                if (!refused) {
                                    second.getOutputStream().write(new byte[8192]);
                                }
                                return refused;
                            });
                }
                assertThat(ingest.post(view("small", "")).statusCode()).isEqualTo(202);
                assertThat(hog.getInputStream().available()).isZero();
            }

            await().atMost(PATIENCE).until(() -> ingest.gauge(MEMORY) == 0);
            assertThat(ingest.logged("cut")).isEmpty();
        }
    }

    @Test
    void beaconIsLoggedThoughItsSenderHangsUp(KafkaBroker broker) throws IOException {
        try (RunningIngest ingest = new RunningIngest(broker, PATIENT)) {
            String body = view("beacon", "");
            for (int i = 0; i < 20; i++) {
                begin(ingest, body.length(), body).close();
            }

            await().atMost(PATIENCE).until(() -> ingest.count("podium.ingest.requests") == 20);
            assertThat(ingest.logged("beacon")).hasSize(20);
        }
    }

    @Test
    void forgedAddressDoesNotEvadeTheRateLimit(KafkaBroker broker) {
        // This is the strategy that Boot picks by itself on Kubernetes.
        try (RunningIngest ingest = new RunningIngest(
                broker,
                PATIENT,
                "--podium.ingest.client-views-per-minute=2",
                "--server.forward-headers-strategy=native")) {
            HttpResponse<String> first = ingest.post(view("a", "").repeat(20), "X-Forwarded-For", "192.0.2.1");
            HttpResponse<String> second = ingest.post(view("b", ""), "X-Forwarded-For", "192.0.2.2");

            assertThat(first.statusCode()).isEqualTo(202);
            assertThat(second.statusCode()).isEqualTo(429);
            assertThat(second.headers().firstValueAsLong("Retry-After").orElseThrow())
                    .isBetween(500L, 570L);
            assertThat(ingest.logged("b")).isEmpty();
        }
    }

    /** Sends a request's headers and this much of its body. */
    private static Socket begin(RunningIngest ingest, int contentLength, String start) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), ingest.port());
        socket.setSoTimeout((int) PATIENCE.toMillis());
        String head = "POST /v1/views HTTP/1.1\r\nHost: localhost\r\nContent-Length: " + contentLength + "\r\n\r\n";
        socket.getOutputStream().write((head + start).getBytes(UTF_8));
        return socket;
    }
}
