package io.podium.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;

/** Leaves the checking of its options to the server, whose refusals name the rule. */
@Command(name = "top", description = "Print a list of the most viewed videos.")
public final class TopCommand implements Runnable {
    @Option(names = "--window", paramLabel = "WINDOW", description = "1h, 1d, 7d, 30d or all. Default: 1d.")
    private @Nullable String window;

    @Option(
            names = "--period",
            paramLabel = "PERIOD",
            description = "In place of a window: 2027-01-05, 2027-W01, 2027-01, 2027, today, last-week and so on.")
    private @Nullable String period;

    @Option(names = "--trending", description = "In place of a window: what is rising now.")
    private boolean trending;

    @Option(names = "--country", paramLabel = "CODE", description = "Such as VN. Default: the world.")
    private String country = "";

    @Option(names = "--region", paramLabel = "NAME", description = "Such as EU, in place of a country.")
    private String region = "";

    @Option(names = "--category", paramLabel = "LABEL", description = "Only the videos of this category.")
    private String category = "";

    @Option(names = "--tag", paramLabel = "LABEL", description = "Only the videos with this tag.")
    private String tag = "";

    @Option(names = "--channel", paramLabel = "ID", description = "Only this channel's videos.")
    private String channel = "";

    @Option(
            names = "--published-within",
            paramLabel = "AGE",
            description = "Only the videos published in the last 1d, 7d or 30d.")
    private String publishedWithin = "";

    @Option(names = "--exclude", paramLabel = "restricted", description = "Leave out the age-restricted videos.")
    private String exclude = "";

    @Option(names = "-k", paramLabel = "N", description = "How many videos, up to 1000. Default: 10.")
    private int k = 10;

    @Option(names = "--format", paramLabel = "FORMAT", description = "table, csv or json. Default: table.")
    private ListFormat format = ListFormat.TABLE;

    @Mixin
    private Server server = new Server();

    @Spec
    private @Nullable CommandSpec spec;

    @Override
    public void run() {
        Map<String, String> filter = new TreeMap<>(Map.of(
                "region",
                region,
                "category",
                category,
                "tag",
                tag,
                "channel",
                channel,
                "publishedWithin",
                publishedWithin,
                "exclude",
                exclude));
        filter.values().removeIf(String::isBlank);
        StringBuilder query = new StringBuilder(route() + "k=" + k + Server.parameter("country", country));
        filter.forEach((name, value) -> query.append(Server.parameter(name, value)));
        JsonNode list = server.get(query.toString(), "videos");
        for (String name : filter.keySet()) {
            if (!list.path("filter").has(name)) {
                throw new ClientException(
                        "The answer is not filtered by " + name
                                + ". Add that parameter to the cache key of the CDN in front of Podium, or upgrade the server.");
            }
        }
        Objects.requireNonNull(spec)
                .commandLine()
                .getOut()
                .append(format.render(list))
                .flush();
    }

    private String route() {
        if (Stream.of(window != null, period != null, trending)
                        .filter(given -> given)
                        .count()
                > 1) {
            throw new ClientException("Give only one of --window, --period and --trending.");
        }
        if (period != null) {
            return "/v1/charts/" + URLEncoder.encode(period.strip(), UTF_8).replace(".", "%2E") + "?";
        }
        return trending
                ? "/v1/trending?"
                : "/v1/top?window=" + URLEncoder.encode(Objects.requireNonNullElse(window, "1d"), UTF_8) + "&";
    }
}
