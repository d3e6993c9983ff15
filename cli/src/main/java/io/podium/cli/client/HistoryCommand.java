package io.podium.cli.client;

import java.time.Instant;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;

/** Leaves the checking of its options to the server, whose refusals name the rule. */
@Command(name = "history", description = "Plot a video's or a channel's views over time.")
public final class HistoryCommand implements Runnable, AnyId.Taker {
    @Parameters(paramLabel = "ID", parameterConsumer = AnyId.class, description = "The video's id.")
    private String id = "";

    @Option(names = "--channel", description = "The id is a channel's.")
    private boolean channel;

    @Option(
            names = "--step",
            paramLabel = "STEP",
            description = "minute (the last day), hour (30 days) or day. Default: day.")
    private String step = "day";

    @Option(
            names = "--from",
            paramLabel = "TIME",
            description = "A date or a time. Default: 30 days ago, or a day for minutes.")
    private String from = "";

    @Option(names = "--to", paramLabel = "TIME", description = "The end, which is not included. Default: now.")
    private String to = "";

    @Option(names = "--country", paramLabel = "CODE", description = "Such as VN. Default: the world.")
    private String country = "";

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "table, csv or json. Default: table, which is the plot.")
    private ListFormat format = ListFormat.TABLE;

    @Mixin
    private Server server = new Server();

    @Spec
    private @Nullable CommandSpec spec;

    @Override
    public void run() {
        String query = Server.parameter("step", step)
                + Server.parameter("from", from)
                + Server.parameter("to", to)
                + Server.parameter("country", country);
        JsonNode history = server.get(
                (channel ? "/v1/channels/" : "/v1/videos/") + Server.segmentOf(id) + "/history?" + query.substring(1),
                "points");
        String text = switch (format) {
            case TABLE -> HistoryPlot.render(history);
            case JSON -> format.render(history);
            case CSV ->
                history.path("points")
                        .valueStream()
                        .map(point -> Instant.parse(point.path("at").asString()) + ","
                                + (point.hasNonNull("views")
                                        ? point.path("views").asLong()
                                        : "") + "\n")
                        .collect(Collectors.joining("", "at,views\n", ""));
        };
        Objects.requireNonNull(spec).commandLine().getOut().append(text).flush();
    }
}
