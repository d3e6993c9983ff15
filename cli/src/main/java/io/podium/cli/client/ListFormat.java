package io.podium.cli.client;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.podium.transfer.cell.CellText;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** The ways to print an answer of {@code /v1/top}. Anyone can post a view, so a video's id is never trusted. */
enum ListFormat {
    TABLE,
    CSV,
    JSON;

    String render(JsonNode list) {
        return switch (this) {
            case TABLE -> table(list);
            case CSV -> csv(list);
            case JSON -> TerminalText.escape(list.toString()) + "\n";
        };
    }

    private static String table(JsonNode list) {
        JsonNode filter = list.path("filter");
        String place = list.hasNonNull("country")
                ? TerminalText.of(list, "country")
                : filter.has("region") ? TerminalText.of(filter, "region") : "World";
        String narrowed = filter.propertyNames().stream()
                .filter(name -> !name.equals("region"))
                .map(name -> ", " + TerminalText.escape(name) + "=" + TerminalText.of(filter, name))
                .collect(Collectors.joining());
        String from = list.hasNonNull("from") ? TerminalText.of(list, "from") + " " : "";
        StringBuilder table = new StringBuilder(place + narrowed + ", " + TerminalText.of(list, "window") + ": " + from
                + "to " + TerminalText.of(list, "to") + "\n");
        if (list.path("videos").isEmpty()) {
            return table + "No views.\n";
        }
        // The id comes last, because how wide it is depends on the terminal.
        table.append(String.format("%4s  %13s  %s\n", "RANK", "VIEWS", "VIDEO"));
        for (JsonNode video : list.path("videos")) {
            table.append(String.format(
                    Locale.ROOT,
                    "%4d  %,13d  %s\n",
                    video.path("rank").asInt(),
                    video.path("views").asLong(),
                    TerminalText.of(video, "videoId")));
        }
        return table.toString();
    }

    private static String csv(JsonNode list) {
        StringWriter out = new StringWriter();
        try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out)) {
            csv.writeRecord("rank", "videoId", "views");
            for (JsonNode video : list.path("videos")) {
                String id = CellText.protect(TerminalText.of(video, "videoId"));
                csv.writeRecord(TerminalText.of(video, "rank"), id, TerminalText.of(video, "views"));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toString();
    }
}
