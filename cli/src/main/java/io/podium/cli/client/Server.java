package io.podium.cli.client;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** The Podium that {@code --url} names. It uses {@link HttpURLConnection}, which loads faster than the newer client. */
public final class Server {
    private static final int TIMEOUT_MILLIS = (int) Duration.ofSeconds(15).toMillis();
    private static final int MAX_ANSWER_BYTES = 32 << 20;

    @Option(
            names = "--url",
            paramLabel = "URL",
            defaultValue = "${env:PODIUM_URL:-http://127.0.0.1:8080}",
            description = "Where Podium is. Default: PODIUM_URL, else http://127.0.0.1:8080.")
    private String url = "";

    /** What the server said. */
    public record Reply(String base, int status, JsonNode body) {
        /** The body, if the status is as expected. A 200 must have the field, which tells Podium from other servers. */
        public JsonNode require(int expected, String field) {
            if (status == expected && (status != 200 || body.has(field))) {
                return body;
            }
            String detail = body.path("detail").asString("");
            throw new ClientException(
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

    JsonNode get(String pathAndQuery, String field) {
        try {
            return send("GET", pathAndQuery, Map.of(), new byte[0]).require(200, field);
        } catch (IOException e) {
            throw unreachable(e);
        }
    }

    public Reply send(String method, String pathAndQuery, Map<String, String> headers, byte[] body) throws IOException {
        String base = base();
        HttpURLConnection connection =
                (HttpURLConnection) URI.create(base + pathAndQuery).toURL().openConnection();
        connection.setConnectTimeout(TIMEOUT_MILLIS);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        connection.setRequestMethod(method);
        // A redirect would turn a write into a read, or take a token to another server.
        connection.setInstanceFollowRedirects(headers.isEmpty());
        connection.setRequestProperty("Accept", "application/json, application/problem+json");
        headers.forEach(connection::setRequestProperty);
        if (method.equals("POST") || method.equals("PUT")) {
            connection.setDoOutput(true);
            try (OutputStream out = connection.getOutputStream()) {
                out.write(body);
            }
        }
        int status = connection.getResponseCode();
        return new Reply(base, status, read(status < 400 ? connection.getInputStream() : connection.getErrorStream()));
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

    private static JsonNode read(@Nullable InputStream body) throws IOException {
        if (body == null) {
            return MissingNode.getInstance();
        }
        try (body) {
            return JsonMapper.shared().readTree(body.readNBytes(MAX_ANSWER_BYTES));
        } catch (JacksonException e) {
            return MissingNode.getInstance();
        }
    }
}
