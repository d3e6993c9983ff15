package io.podium.reconcile.report;

import io.podium.reconcile.recount.ListDrift;
import java.io.PrintWriter;
import java.util.Comparator;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A day's report as a table: each window's world list, and the worst of the countries' and categories' lists that are off. */
public final class ReportTable {
    private static final String ROW = "%-6s  %-7s  %7s  %9s  %9s  %7s  %5s  %s";
    private static final int OTHER_ROWS = 20;

    private ReportTable() {}

    public static void print(DayReport report, PrintWriter out) {
        if (report.status() == DayReport.DayStatus.INCOMPLETE) {
            out.printf("%s: %s%n%n", report.day(), report.note());
            return;
        }
        out.printf(
                Locale.ROOT,
                "%s, until %s: %,d views recounted, %,d missing from the counter, %,d surplus. Drift %s.%n",
                report.day(),
                report.until(),
                report.totals().views(),
                report.totals().missing(),
                report.totals().surplus(),
                percent(report.drift()));
        if (!report.lists().isEmpty()) {
            out.printf(
                    "%n" + ROW + "%n", "WINDOW", "LIST", "ENTRIES", "DRIFT", "AS SERVED", "MISSING", "WRONG", "WORST");
            Stream<ListDrift> others = report.lists().stream()
                    .filter(list -> !list.coversEverything()
                            && (list.drift() > 0
                                    || !list.missing().isEmpty()
                                    || !list.wronglyListed().isEmpty()))
                    .sorted(Comparator.comparingDouble(ListDrift::drift).reversed())
                    .limit(OTHER_ROWS);
            Stream.concat(report.lists().stream().filter(ListDrift::coversEverything), others)
                    .forEach(list -> out.println(row(list)));
        }
        if (!report.worstVideos().isEmpty()) {
            out.printf("%n%10s  %s%n", "CORRECTION", "VIDEO");
            report.worstVideos()
                    .forEach((video, views) -> out.printf(Locale.ROOT, "%+,10d  %s%n", views, escape(video)));
        }
        out.printf("%n%s%n%n", report.note());
    }

    private static String row(ListDrift list) {
        String worst = list.worst().stream()
                .findFirst()
                .map(entry ->
                        escape(entry.videoId()) + ": " + entry.served() + " served, " + entry.expected() + " expected")
                .orElse("");
        return String.format(
                        Locale.ROOT,
                        ROW,
                        list.window(),
                        list.country().isEmpty()
                                ? (list.category().isEmpty() ? "world" : escape(list.category()))
                                : list.country(),
                        list.entries(),
                        percent(list.drift()),
                        percent(list.driftAsServed()),
                        list.missing().size(),
                        list.wronglyListed().size(),
                        worst)
                .stripTrailing();
    }

    public static String percent(double share) {
        return share == 0 ? "0%" : String.format(Locale.ROOT, "%.4f%%", 100 * share);
    }

    /** Anyone who can post a view chooses an id, so its invisible characters must not reach a terminal. */
    public static String escape(String text) {
        return Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]")
                .matcher(text)
                .replaceAll(found ->
                        String.format(Locale.ROOT, "\\\\u%04X", found.group().codePointAt(0)));
    }
}
