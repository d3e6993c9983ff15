package io.podium.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.podium.cli.client.ClientException;
import io.podium.cli.client.Server;
import io.podium.cli.client.TerminalText;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;

/** Calls the admin routes. Each of them can safely be called twice, so a request is sent again through an outage. */
final class AdminClient {
    private static final Duration PAUSE = Duration.ofSeconds(1);
    private static final Set<Integer> WORTH_RETRYING = Set.of(408, 429, 502, 503, 504);

    @Mixin
    private Server server = new Server();

    @Option(
            names = "--data",
            paramLabel = "DIR",
            defaultValue = "${env:PODIUM_RUN_DATA}",
            description =
                    "The folder of 'podium run', which holds the token unless PODIUM_ADMIN_TOKEN is set. Default: podium-data or podium-demo-data.")
    private @Nullable Path data;

    @Option(names = "--patience", paramLabel = "SECONDS", description = "How long to wait out an outage. Default: 300.")
    private int patienceSeconds = 300;

    @Spec(Spec.Target.MIXEE)
    private @Nullable CommandSpec spec;

    private @Nullable String token;
    private boolean reached;

    Server server() {
        return server;
    }

    /** The same token and patience, for another service. */
    AdminClient at(String url) {
        AdminClient other = new AdminClient();
        other.server = new Server(url);
        other.data = data;
        other.patienceSeconds = patienceSeconds;
        other.spec = spec;
        return other;
    }

    Duration patience() {
        return Duration.ofSeconds(patienceSeconds);
    }

    PrintWriter out() {
        return Objects.requireNonNull(spec).commandLine().getOut();
    }

    PrintWriter err() {
        return Objects.requireNonNull(spec).commandLine().getErr();
    }

    /** Waits for a server that is not listening yet. It sends no token, since {@code podium run} makes one as it starts. */
    void awaitStart() {
        long beganNanos = System.nanoTime();
        for (boolean first = true; !reached; first = false) {
            try {
                server.send("GET", "/v1/status", Map.of(), new byte[0]);
                reached = true;
            } catch (IOException e) {
                if (e instanceof SSLException
                        || System.nanoTime() - beganNanos >= patience().toNanos()) {
                    throw server.unreachable(e);
                }
                if (first) {
                    err().println(TerminalText.escape(server.unreachable(e).getMessage() + " Waiting up to "
                            + patienceSeconds + " s, in case it is starting."));
                    err().flush();
                }
                pause(PAUSE);
            }
        }
    }

    JsonNode read(String pathAndQuery, String field) {
        return send("GET", pathAndQuery, "application/json", new byte[0]).require(200, field);
    }

    /** A read whose question is a Protobuf message. */
    JsonNode ask(String path, byte[] question, String field) {
        return send("POST", path, "application/x-protobuf", question).require(200, field);
    }

    /** Walks through every page of a route that lists videos, and returns how many there were. */
    long forEachVideo(String path, Consumer<JsonNode> visitor) {
        long videos = 0;
        for (String query = ""; ; ) {
            JsonNode page = read(path + query, "videos");
            page.path("videos").forEach(visitor);
            videos += page.path("videos").size();
            if (!page.hasNonNull("next")) {
                return videos;
            }
            query = "?cursor=" + URLEncoder.encode(page.path("next").asString(), UTF_8);
        }
    }

    /** Returns once the write is durable. */
    JsonNode write(String method, String path, String contentType, byte[] body) {
        return send(method, path, contentType, body).require(202, "");
    }

    /** For what a command can do without: one try, and empty if the counter cannot be asked. */
    Optional<JsonNode> peek(String method, String path, byte[] body, String field) {
        try {
            Server.Reply reply = server.send(method, path, headers("application/json"), body);
            return reply.status() >= 500 ? Optional.empty() : Optional.of(reply.require(200, field));
        } catch (IOException e) {
            throw server.unreachable(e);
        }
    }

    Map<String, String> headers(String contentType) {
        return Map.of("Authorization", "Bearer " + token(), "Content-Type", contentType);
    }

    Server.Reply send(String method, String path, String contentType, byte[] body) {
        Map<String, String> headers = headers(contentType);
        long beganNanos = System.nanoTime();
        for (int tries = 1; ; tries++) {
            boolean last = System.nanoTime() - beganNanos >= patience().toNanos();
            String cause;
            try {
                Server.Reply reply = server.send(method, path, headers, body);
                reached = true;
                if (last || !WORTH_RETRYING.contains(reply.status())) {
                    return reply;
                }
                cause = reply.body().path("detail").asString("The answer was " + reply.status() + ".");
            } catch (IOException e) {
                // A server that has never answered is more likely a wrong address than an outage.
                if (last || !reached) {
                    throw server.unreachable(e);
                }
                cause = "The server does not answer.";
            }
            if (tries % 20 == 0) {
                err().println("Still trying. " + TerminalText.escape(cause));
            }
            pause(PAUSE);
        }
    }

    static void pause(Duration length) {
        try {
            Thread.sleep(length.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ClientException("Interrupted.");
        }
    }

    private String token() {
        if (token == null) {
            token = TokenFile.ADMIN_TOKEN.find(data);
            if (!token.matches("[!-~]+")) {
                throw new ClientException("The admin token must be ASCII without spaces. Check PODIUM_ADMIN_TOKEN.");
            }
        }
        return token;
    }
}
