package io.podium.platform.lists;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.lettuce.core.RedisURI;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.springframework.web.util.UriUtils;

/**
 * A parsed {@code podium.redis.url}: {@code redis[s][-sentinel|-cluster]://[[user:]password@]host[:port][,...][/db][#name]}.
 *
 * <p>Lettuce's own parser has no scheme for a cluster, and its errors quote the URL, password and all.
 *
 * @param primaryName what the sentinels call the primary
 */
record RedisAddress(
        Mode mode, boolean tls, String user, String password, List<Node> nodes, int database, String primaryName) {

    enum Mode {
        STANDALONE,
        SENTINEL,
        CLUSTER
    }

    record Node(String host, int port) {}

    private static final Pattern URL = Pattern.compile("redis(?<tls>s)?(?<mode>-sentinel|-cluster)?://"
            + "(?:(?:(?<user>[^:]*):)?(?<password>.*)@)?(?<nodes>[^/#?@]+)(?:/(?<db>\\d{1,5})?)?(?:#(?<name>[^@]+))?");
    private static final Pattern NODE =
            Pattern.compile("(?:(?<host>[\\w.-]+)|\\[(?<ipv6>[\\p{XDigit}:.]+)])(?::(?<port>\\d{1,5}))?");

    /** Throws an {@link IllegalArgumentException} that quotes no part of the URL. */
    static RedisAddress parse(String url) {
        Matcher parts = URL.matcher(url.strip());
        require(
                parts.matches(),
                "must look like redis://[user:password@]host:6379[/db], with the scheme redis, redis-sentinel or"
                        + " redis-cluster (rediss... for TLS) and no query");
        Mode mode = switch (requireNonNullElse(parts.group("mode"), "")) {
            case "-sentinel" -> Mode.SENTINEL;
            case "-cluster" -> Mode.CLUSTER;
            default -> Mode.STANDALONE;
        };
        List<Node> nodes = Arrays.stream(parts.group("nodes").split(",", -1))
                .map(node -> parseNode(node, mode))
                .toList();
        int database = Integer.parseInt(requireNonNullElse(parts.group("db"), "0"));
        String name = requireNonNullElse(parts.group("name"), "");
        require(
                mode != Mode.STANDALONE || nodes.size() == 1,
                "names several hosts, so its scheme must be redis-sentinel or redis-cluster");
        require(mode != Mode.CLUSTER || database == 0, "must not name a database: a cluster has only one");
        require(
                (mode == Mode.SENTINEL) != name.isEmpty(),
                "must end in the primary's name, such as #mymaster, if and only if its scheme is redis-sentinel");
        return new RedisAddress(
                mode,
                parts.group("tls") != null,
                decode(requireNonNullElse(parts.group("user"), "")),
                decode(requireNonNullElse(parts.group("password"), "")),
                nodes,
                database,
                name);
    }

    private static Node parseNode(String text, Mode mode) {
        Matcher node = NODE.matcher(text);
        require(node.matches(), "must name each server as host, host:port or [IPv6 address]:port");
        int usualPort = mode == Mode.SENTINEL ? RedisURI.DEFAULT_SENTINEL_PORT : RedisURI.DEFAULT_REDIS_PORT;
        int port = node.group("port") == null ? usualPort : Integer.parseInt(node.group("port"));
        require(port >= 1 && port <= 65_535, "must have ports from 1 to 65535");
        return new Node(requireNonNullElse(node.group("host"), node.group("ipv6")), port);
    }

    @SuppressWarnings("UnusedException") // The cause quotes the password.
    private static String decode(String text) {
        try {
            return UriUtils.decode(text, UTF_8);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("podium.redis.url must write a % in its user or password as %25");
        }
    }

    private static void require(boolean condition, String rule) {
        if (!condition) {
            throw new IllegalArgumentException("podium.redis.url " + rule);
        }
    }

    /** What Lettuce connects to: one URI, or one for each seed of a cluster. */
    List<RedisURI> toUris(RedisSettings settings) {
        String secret = settings.password().isEmpty() ? password : settings.password();
        if (mode != Mode.SENTINEL) {
            return nodes.stream()
                    .map(node -> finish(at(node).withDatabase(database), user, secret, settings))
                    .toList();
        }
        RedisURI.Builder primary =
                RedisURI.builder().withSentinelMasterId(primaryName).withDatabase(database);
        nodes.forEach(node -> primary.withSentinel(finish(at(node), "", settings.sentinelPassword(), settings)));
        return List.of(finish(primary, user, secret, settings));
    }

    private static RedisURI.Builder at(Node node) {
        return RedisURI.builder().withHost(node.host()).withPort(node.port());
    }

    private RedisURI finish(RedisURI.Builder builder, String login, String secret, RedisSettings settings) {
        RedisURI uri = builder.withSsl(tls).withTimeout(settings.timeout()).build();
        if (!login.isEmpty()) {
            uri.setAuthentication(login, secret);
        } else if (!secret.isEmpty()) {
            uri.setAuthentication(secret);
        }
        return uri;
    }

    /** The servers alone, which are safe to log. */
    @Override
    public String toString() {
        return nodes.stream().map(node -> node.host() + ":" + node.port()).collect(Collectors.joining(","));
    }
}
