package io.podium.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import io.podium.core.VideoId;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine.Option;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** The Podium that {@code --url} names. It uses {@link HttpURLConnection}, which loads faster than the newer client. */
public final class Server {
    private static final int TIMEOUT_MILLIS = (int) Duration.ofSeconds(15).toMillis();
    private static final int MAX_TRIES = 12;
    private static final int MAX_ANSWER_BYTES = 32 << 20;

    @Option(
            names = "--url",
            paramLabel = "URL",
            defaultValue = "${env:PODIUM_URL:-http://127.0.0.1:8080}",
            description = "Where Podium is. Default: PODIUM_URL, else http://127.0.0.1:8080.")
    private String url = "";

    /** What the server said. */
    public record Reply(String base, int status, ByteString bytes) {
        /** Missing if it is not JSON. */
        public JsonNode body() {
            try {
                return JsonMapper.shared().readTree(bytes.toByteArray());
            } catch (JacksonException e) {
                return MissingNode.getInstance();
            }
        }

        /** The body, if the status is as expected. A 200 must have the field, which tells Podium from other servers. */
        public JsonNode require(int expected, String field) {
            JsonNode body = body();
            if (status == expected && (status != 200 || body.has(field))) {
                return body;
            }
            throw unexpected();
        }

        public ClientException unexpected() {
            String detail = body().path("detail").asString("");
            return new ClientException(
                    detail.isEmpty() || detail.startsWith("There is no such route")
                            ? base + " answered " + status
                                    + ", but not as the Podium service that this command needs."
                                    + " Check --url, and that this feature is turned on there."
                            : base + " answered " + status + ": " + detail);
        }
    }

    public Server() {}

    public Server(String url) {
        this.url = url;
    }

    /** It waits for an answer that the server has to make first. */
    JsonNode get(String pathAndQuery, String field) {
        try {
            Reply reply = send("GET", pathAndQuery, Map.of(), new byte[0]);
            // The server holds each such request for some seconds.
            for (int tries = 1;
                    tries < MAX_TRIES
                            && reply.status() == 503
                            && reply.body().path("detail").asString("").contains("still being made");
                    tries++) {
                LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
                reply = send("GET", pathAndQuery, Map.of(), new byte[0]);
            }
            return reply.require(200, field);
        } catch (IOException e) {
            throw unreachable(e);
        }
    }

    public Reply send(String method, String pathAndQuery, Map<String, String> headers, byte[] body) throws IOException {
        HttpURLConnection connection = open(method, pathAndQuery, headers);
        if (connection.getDoOutput()) {
            try (OutputStream out = connection.getOutputStream()) {
                out.write(body);
            }
        }
        return replyOf(connection);
    }

    /** For a body that is too large to hold. It is not connected yet. */
    public HttpURLConnection open(String method, String pathAndQuery, Map<String, String> headers) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) URI.create(base() + pathAndQuery).toURL().openConnection();
        connection.setConnectTimeout(TIMEOUT_MILLIS);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        connection.setRequestMethod(method);
        // A redirect would turn a write into a read, or take a token to another server.
        connection.setInstanceFollowRedirects(headers.isEmpty());
        connection.setRequestProperty("Accept", "application/json, application/problem+json");
        headers.forEach(connection::setRequestProperty);
        connection.setDoOutput(method.equals("POST") || method.equals("PUT"));
        return connection;
    }

    public Reply replyOf(HttpURLConnection connection) throws IOException {
        int status = connection.getResponseCode();
        try (InputStream body = status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
            return new Reply(
                    base(),
                    status,
                    body == null
                            ? ByteString.EMPTY
                            : UnsafeByteOperations.unsafeWrap(body.readNBytes(MAX_ANSWER_BYTES)));
        }
    }

    public ClientException unreachable(IOException e) {
        return new ClientException("Cannot reach " + base() + " (" + e.getMessage()
                + "). Start Podium with 'podium run', or give its address with --url.");
    }

    String base() {
        return base("--url", url);
    }

    static String base(String option, String url) {
        try {
            URI uri = new URI(url.contains("://") ? url : "http://" + url);
            if (("http".equals(uri.getScheme()) || "https".equals(uri.getScheme()))
                    && uri.getRawAuthority() != null
                    && !uri.getRawAuthority().contains("@")
                    && uri.getPort() <= 65_535
                    && uri.getRawQuery() == null
                    && uri.getRawFragment() == null) {
                return uri.toString().replaceFirst("/+$", "");
            }
            throw badUrl(option);
        } catch (URISyntaxException e) {
            throw badUrl(option);
        }
    }

    private static ClientException badUrl(String option) {
        return new ClientException(
                option + " must be an http or https address with no user or query, such as http://127.0.0.1:8080.");
    }

    /** A video's or a channel's id as a segment of a path. */
    public static String segmentOf(String id) {
        if (id.indexOf('\uFFFD') >= 0) {
            throw new ClientException("The id is not text in this terminal's encoding. Set LC_ALL=C.UTF-8.");
        }
        try {
            // Proxies would take a segment of dots for a step up.
            return URLEncoder.encode(VideoId.of(id).toString(), UTF_8)
                    .replace("+", "%20")
                    .replace(".", "%2E");
        } catch (IllegalArgumentException e) {
            throw new ClientException(e.getMessage() + ".");
        }
    }

    /** With its ampersand. */
    public static String parameter(String name, String value) {
        return "&" + name + "=" + URLEncoder.encode(value, UTF_8);
    }
}
