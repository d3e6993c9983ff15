package io.podium.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.podium.cli.client.TerminalText;
import io.podium.news.common.source.Opml;
import io.podium.news.common.source.Source;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(name = "sources", description = "Print each news source's health, the failing ones first.")
public final class SourcesCommand implements Callable<Integer> {
    private static final String ROW = "%-16s  %-7s  %-20s  %-20s  %s%n";

    @Mixin
    private AdminClient client = new AdminClient();

    @Option(names = "--opml", description = "Print the sources as OPML, which --feeds reads back.")
    private boolean opml;

    @Override
    public Integer call() {
        List<JsonNode> sources = new ArrayList<>();
        String cursor = "";
        do {
            JsonNode page = client.read("/v1/admin/sources?cursor=" + URLEncoder.encode(cursor, UTF_8), "sources");
            page.path("sources").forEach(sources::add);
            cursor = text(page, "nextCursor");
        } while (!cursor.isEmpty());
        if (opml) {
            client.out()
                    .print(Opml.write(sources.stream()
                            .map(source -> Source.of(
                                            text(source, "url"),
                                            text(source, "givenName"),
                                            text(source, "topicName"),
                                            text(source, "country"),
                                            text(source, "zone"))
                                    .publishedBy(text(source, "publisher")))
                            .toList()));
        } else {
            printHealth(sources);
        }
        client.out().flush();
        return ExitCode.OK;
    }

    private void printHealth(List<JsonNode> sources) {
        Predicate<JsonNode> fails = source -> source.path("failures").asInt() > 0;
        sources.sort(Comparator.comparing((JsonNode source) -> !fails.test(source))
                .thenComparing(source -> text(source, "url")));
        client.out().printf(ROW, "ID", "HEALTH", "LAST SUCCESS", "NEXT FETCH", "SOURCE");
        for (JsonNode source : sources) {
            String lastSuccess = text(source, "lastSuccessAt");
            String error = text(source, "error");
            client.out()
                    .printf(
                            ROW,
                            TerminalText.escape(text(source, "id")),
                            fails.test(source) ? "failing" : lastSuccess.isEmpty() ? "new" : "ok",
                            lastSuccess.isEmpty() ? "never" : TerminalText.escape(lastSuccess),
                            TerminalText.escape(text(source, "nextFetchAt")),
                            TerminalText.escape(text(source, "url") + "  " + text(source, "topic")
                                    + (error.isEmpty() ? "" : "  " + error)));
        }
        client.err()
                .printf(
                        "%d sources, %d failing.%n",
                        sources.size(), sources.stream().filter(fails).count());
    }

    private static String text(JsonNode object, String field) {
        return object.hasNonNull(field) ? object.path(field).asString() : "";
    }
}
