package io.podium.cli.client;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** The Podium that {@code --url} names. It uses {@link HttpURLConnection}, which loads faster than the newer client. */
final class Server {
    private static final int TIMEOUT_MILLIS = (int) Duration.ofSeconds(15).toMillis();
    private static final int MAX_ANSWER_BYTES = 32 << 20;

    @Option(
            names = "--url",
            paramLabel = "URL",
            defaultValue = "${env:PODIUM_URL:-http://127.0.0.1:8080}",
            description = "Where Podium is. Default: PODIUM_URL, else http://127.0.0.1:8080.")
    private String url = "";

    /** @param field one that the answer must have, which tells Podium from some other server */
    JsonNode get(String pathAndQuery, String field) {
        String base = base();
        try {
            HttpURLConnection connection =
                    (HttpURLConnection) URI.create(base + pathAndQuery).toURL().openConnection();
            connection.setConnectTimeout(TIMEOUT_MILLIS);
            connection.setReadTimeout(TIMEOUT_MILLIS);
            connection.setRequestProperty("Accept", "application/json, application/problem+json");
            int status = connection.getResponseCode();
            JsonNode body = read(status < 400 ? connection.getInputStream() : connection.getErrorStream());
            if (status == 200 && body.has(field)) {
                return body;
            }
            if (status != 404 && body.path("detail").isString()) {
                throw new ClientException(base + " answered " + status + ": "
                        + body.path("detail").asString());
            }
            throw new ClientException(
                    base + " answered " + status + ", but not as Podium's read API does. Check --url.");
        } catch (IOException e) {
            throw new ClientException("Cannot reach " + base + " (" + e.getMessage()
                    + "). Start Podium with 'podium run', or give its address with --url.");
        }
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
