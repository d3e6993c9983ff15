package io.podium.cli.client;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.podium.transfer.cell.CellText;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The ways to print a list, the chart of a period, or trending. Anyone can post a view, so a video's id is never trusted. */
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
        String span = list.has("window")
                ? TerminalText.of(list, "window")
                : list.has("period") ? TerminalText.of(list, "period") : "trending";
        StringBuilder table = new StringBuilder(place + narrowed + ", " + span + ": " + from + "to "
                + TerminalText.of(list, list.hasNonNull("next") ? "until" : "to") + "\n");
        if (list.has("completeSince")) {
            table.append("Views from before ")
                    .append(TerminalText.of(list, "completeSince"))
                    .append(" may be lacking.\n");
        }
        if (list.path("videos").isEmpty()) {
            return table + "No views.\n";
        }
        // The id comes last, because how wide it is depends on the terminal.
        Optional<String> extra = extraField(list);
        table.append(String.format(
                "%4s  %13s  %s%s\n",
                "RANK",
                "VIEWS",
                extra.map(field -> cell(field.equals("score") ? "SCORE" : "MOVE"))
                        .orElse(""),
                "VIDEO"));
        for (JsonNode video : list.path("videos")) {
            table.append(String.format(
                    Locale.ROOT,
                    "%4d  %,13d  %s%s\n",
                    video.path("rank").asInt(),
                    video.path("views").asLong(),
                    extra.map(field -> cell(
                                    field.equals("score")
                                            ? String.format(
                                                    Locale.ROOT,
                                                    "%.3f",
                                                    video.path(field).asDouble())
                                            : move(video)))
                            .orElse(""),
                    TerminalText.of(video, "videoId")));
        }
        return table.toString();
    }

    /** What a row has besides its rank, id and views. */
    private static Optional<String> extraField(JsonNode list) {
        return list.has("window") ? Optional.empty() : Optional.of(list.has("period") ? "previousRank" : "score");
    }

    private static String cell(String text) {
        return String.format("%9s  ", text);
    }

    private static String move(JsonNode video) {
        int places = video.path("previousRank").asInt(0) - video.path("rank").asInt();
        return !video.hasNonNull("previousRank")
                ? "new"
                : places == 0 ? "=" : String.format(Locale.ROOT, "%+d", places);
    }

    private static String csv(JsonNode list) {
        StringWriter out = new StringWriter();
        try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out)) {
            List<String> fields = Stream.concat(Stream.of("rank", "videoId", "views"), extraField(list).stream())
                    .toList();
            csv.writeRecord(fields);
            for (JsonNode video : list.path("videos")) {
                csv.writeRecord(fields.stream()
                        .map(field -> video.hasNonNull(field) ? CellText.protect(TerminalText.of(video, field)) : "")
                        .toList());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toString();
    }
}
