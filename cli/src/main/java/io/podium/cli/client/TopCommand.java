package io.podium.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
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
    @Option(names = "--window", paramLabel = "WINDOW", description = "1h, 1d, 30d or all. Default: 1d.")
    private String window = "1d";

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
        StringBuilder query =
                new StringBuilder("/v1/top?k=" + k + parameter("window", window) + parameter("country", country));
        filter.forEach((name, value) -> query.append(parameter(name, value)));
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

    private static String parameter(String name, String value) {
        return "&" + name + "=" + URLEncoder.encode(value, UTF_8);
    }
}
