package io.podium.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Leaves the checking of window, country and length to the server, whose refusals name the rule. */
@Command(name = "top", description = "Print a list of the most viewed videos.")
public final class TopCommand implements Runnable {
    @Option(names = "--window", paramLabel = "WINDOW", description = "1h, 1d, 30d or all. Default: 1d.")
    private String window = "1d";

    @Option(names = "--country", paramLabel = "CODE", description = "Such as VN. Default: the world.")
    private String country = "";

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
        String query = "window=" + URLEncoder.encode(window, UTF_8) + "&country=" + URLEncoder.encode(country, UTF_8)
                + "&k=" + k;
        String list = format.render(server.get("/v1/top?" + query, "videos"));
        Objects.requireNonNull(spec).commandLine().getOut().append(list).flush();
    }
}
