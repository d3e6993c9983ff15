package io.podium.cli.client;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Draws an answer of {@code /history} in 80 columns, and names its busiest points, which is where to aim a void. */
final class HistoryPlot {
    private static final int COLUMNS = 64;
    private static final int ROWS = 10;
    private static final int BUSIEST = 5;
    private static final String EIGHTHS = " ▁▂▃▄▅▆▇█";

    private HistoryPlot() {}

    static String render(JsonNode history) {
        List<JsonNode> points = history.path("points").valueStream().toList();
        String step = TerminalText.of(history, "step");
        ZoneId zone = ZoneId.of(history.path("zone").asString());
        Function<JsonNode, String> when = point -> step.equals("day")
                ? LocalDate.ofInstant(Instant.parse(point.path("at").asString()), zone)
                        .toString()
                : TerminalText.of(point, "at");
        long total = points.stream().mapToLong(HistoryPlot::viewsOf).sum();
        StringBuilder text = new StringBuilder(String.format(
                Locale.ROOT,
                "%s%s: %,d views in %,d %ss%n",
                TerminalText.of(history, history.has("channel") ? "channel" : "videoId"),
                history.hasNonNull("country") ? " in " + TerminalText.of(history, "country") : "",
                total,
                points.size(),
                step));
        if (total == 0) {
            return text.toString();
        }
        int perColumn = (points.size() + COLUMNS - 1) / COLUMNS;
        // A burst of one minute would vanish in a mean.
        long[] peaks = IntStream.range(0, (points.size() + perColumn - 1) / perColumn)
                .mapToLong(column ->
                        points.subList(column * perColumn, Math.min(points.size(), (column + 1) * perColumn)).stream()
                                .mapToLong(HistoryPlot::viewsOf)
                                .max()
                                .orElse(0))
                .toArray();
        int width = Math.max(1, COLUMNS / peaks.length);
        text.append('\n').append(bars(peaks, width));
        String first = when.apply(points.get(0));
        String last = when.apply(points.get(points.size() - 1));
        text.append(" ".repeat(15))
                .append(first)
                .append(" ".repeat(Math.max(1, width * peaks.length - first.length() - last.length())))
                .append(last)
                .append('\n');
        if (perColumn > 1) {
            text.append(String.format(Locale.ROOT, "%15sEach bar is the busiest of %d %ss.%n", "", perColumn, step));
        }
        text.append("\nBusiest:\n");
        points.stream()
                .filter(point -> viewsOf(point) > 0)
                .sorted(Comparator.comparingLong(HistoryPlot::viewsOf).reversed())
                .limit(BUSIEST)
                .forEach(point ->
                        text.append(String.format(Locale.ROOT, "%,13d  %s%n", viewsOf(point), when.apply(point))));
        return text.toString();
    }

    private static String bars(long[] peaks, int width) {
        long highest = Arrays.stream(peaks).max().orElseThrow();
        StringBuilder bars = new StringBuilder();
        for (int row = ROWS - 1; row >= 0; row--) {
            StringBuilder line = new StringBuilder(
                    row == ROWS - 1 ? String.format(Locale.ROOT, "%,13d ┤", highest) : " ".repeat(14) + "│");
            for (long peak : peaks) {
                int eighths = (int) Math.ceil(8.0 * ROWS * peak / highest) - 8 * row;
                line.append(String.valueOf(EIGHTHS.charAt(Math.max(0, Math.min(8, eighths))))
                        .repeat(width));
            }
            bars.append(line.toString().stripTrailing()).append('\n');
        }
        return bars + String.format("%13d └", 0) + "─".repeat(width * peaks.length) + "\n";
    }

    private static long viewsOf(JsonNode point) {
        return point.path("views").asLong(0);
    }
}
