package io.podium.reconcile;

import io.podium.core.list.TopKList;
import io.podium.core.log.Partitioner;
import io.podium.core.log.Topics;
import io.podium.reconcile.archive.ArchiveState;
import io.podium.reconcile.archive.Archiver;
import io.podium.reconcile.archive.Days;
import io.podium.reconcile.archive.DeltaLosses;
import io.podium.reconcile.archive.KafkaAccess;
import io.podium.reconcile.archive.KeptLists;
import io.podium.reconcile.archive.ParquetArchive;
import io.podium.reconcile.archive.ReconcileException;
import io.podium.reconcile.live.Corrector;
import io.podium.reconcile.live.CurrentLists;
import io.podium.reconcile.recount.DayRecount;
import io.podium.reconcile.recount.ListCheck;
import io.podium.reconcile.recount.ListDrift;
import io.podium.reconcile.report.DayReport;
import io.podium.reconcile.report.ReportFolder;
import io.podium.reconcile.report.ReportTable;
import io.podium.reconcile.report.RunMetrics;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;

/** One run: archive, then recount, report and correct each day that is due, then expire old days. */
final class Reconciliation {
    static final int FAILED = 1;
    static final int DRIFTED = 3;

    private static final int WORST_VIDEOS = 10;

    private final SparkSession spark;
    private final JobOptions options;
    private final Clock clock;
    private final PrintWriter out;
    private final Topics topics;
    private final KafkaAccess brokers;
    private final ReportFolder folder;

    Reconciliation(SparkSession spark, JobOptions options, Clock clock, PrintWriter out) {
        this.spark = spark;
        this.options = options;
        this.clock = clock;
        this.out = out;
        this.topics = new Topics(options.namespace);
        this.brokers = options.brokers();
        this.folder =
                new ReportFolder(spark, Objects.requireNonNullElse(options.reports, options.archive + "/reports"));
    }

    /** Returns the exit code. */
    int run() throws IOException, InterruptedException {
        LocalDate today = Days.of(clock.millis());
        try (ParquetArchive archive = new ParquetArchive(spark, options.archive)) {
            // Before archiving, so that the archive holds everything that these lists count.
            List<TopKList> current =
                    today.equals(options.day) && options.url != null ? CurrentLists.fetch(options.url) : List.of();
            List<ArchiveState.Gap> gaps = new Archiver(spark, archive, brokers, topics).catchUp();
            gaps.stream().map(gap -> gap.cause() + ".").distinct().forEach(out::println);
            checkClocks(archive.state().reachedMillis(topics));
            long closedUntilMillis = archive.state().closedUntilMillis(topics);
            boolean failed = !gaps.isEmpty();
            boolean drifted = false;
            for (LocalDate day : daysDue(archive, closedUntilMillis)) {
                DayReport report = reconcile(archive, day, closedUntilMillis, current);
                ReportTable.print(report, out);
                folder.write(report);
                remember(archive, report, Days.end(day) <= closedUntilMillis);
                failed |= report.status() == DayReport.DayStatus.INCOMPLETE
                        || report.status() == DayReport.DayStatus.NEEDS_FORCE;
                drifted |= report.drift() >= DayReport.DRIFT_LIMIT;
            }
            if (options.keepDays > 0) {
                archive.expireBefore(
                        Days.of(archive.state().settledMillis(topics)).minusDays(options.keepDays));
            }
            publish(new RunMetrics(topics, archive.state(), clock.instant()));
            return drifted ? DRIFTED : failed ? FAILED : 0;
        }
    }

    /** While a clock is ahead, views and their deltas may be filed under different days. */
    private void checkClocks(long reachedMillis) {
        Instant now = clock.instant();
        if (reachedMillis > now.toEpochMilli() + Days.CLOCK_SLACK) {
            throw new ReconcileException("The log has reached " + Instant.ofEpochMilli(reachedMillis)
                    + ", but this machine's clock says " + now + ". Everything is archived, and nothing is recounted."
                    + " Set the wrong clock right, start Podium, and run again.");
        }
    }

    private List<LocalDate> daysDue(ParquetArchive archive, long closedUntilMillis) throws IOException {
        if (options.day != null) {
            if (!options.day.isBefore(Days.of(closedUntilMillis - 1).plusDays(1))) {
                throw new ReconcileException("The counter has not reached " + options.day
                        + " (UTC). Name an earlier day, or see 'podium status'.");
            }
            return List.of(options.day);
        }
        List<LocalDate> due = archive.days().stream()
                .filter(day -> Days.end(day) <= closedUntilMillis
                        && !archive.state().doneDays.contains(day.toString()))
                .toList();
        if (due.isEmpty()) {
            out.println("The archive is up to date, and no closed day is waiting. To check today so far, add --day "
                    + Days.of(clock.millis()) + ".");
        }
        return due;
    }

    private DayReport reconcile(ParquetArchive archive, LocalDate day, long closedUntilMillis, List<TopKList> current)
            throws IOException, InterruptedException {
        Optional<ArchiveState.Gap> gap = archive.state().gapAffecting(day);
        if (gap.isPresent()) {
            return DayReport.incomplete(day, gap.get());
        }
        List<TopKList> lists = Days.end(day) <= closedUntilMillis
                ? KeptLists.closing(day, archive, closedUntilMillis)
                : current.stream()
                        .filter(list -> list.to().toEpochMilli() <= closedUntilMillis)
                        .toList();
        List<DeltaLosses> losses = archive.state().losses(topics);
        try (DayRecount recount = new DayRecount(spark, archive, losses, day, closedUntilMillis, lists)) {
            DayRecount.DayTotals totals = recount.totals();
            double share = (double) totals.differing() / Math.max(1, totals.views());
            List<ListDrift> drifts = new ListCheck(spark, recount, lists).run(options.knownVideosOnly);
            DayReport.DayStatus status = decide(share);
            if (status == DayReport.DayStatus.CORRECTED) {
                new Corrector(brokers, topics, new Partitioner(archive.state().partitions))
                        .send(day, closedUntilMillis, recount.differences());
            }
            return new DayReport(
                    day.toString(),
                    Instant.ofEpochMilli(Math.min(Days.end(day), closedUntilMillis))
                            .toString(),
                    status,
                    (lists.isEmpty()
                                    ? "There are no served lists to check, so the drift is the differing share of the day. "
                                    : "")
                            + explainHoles(losses, day)
                            + explain(status, share),
                    drifts.stream().mapToDouble(ListDrift::drift).max().orElse(share),
                    totals,
                    share == 0 ? Map.of() : recount.worstVideos(WORST_VIDEOS),
                    drifts.stream()
                            .filter(list -> list.coversEverything()
                                    || list.entries() > 0
                                    || !list.missing().isEmpty())
                            .toList());
        }
    }

    private DayReport.DayStatus decide(double share) {
        if (share == 0) {
            return DayReport.DayStatus.CLEAN;
        }
        if (!options.apply) {
            return DayReport.DayStatus.DIFFERS;
        }
        return share > options.maxCorrectionShare && !options.force
                ? DayReport.DayStatus.NEEDS_FORCE
                : DayReport.DayStatus.CORRECTED;
    }

    private static String explainHoles(List<DeltaLosses> losses, LocalDate day) {
        boolean any = losses.stream()
                .flatMap(owner -> owner.appliedHoles().stream())
                .anyMatch(hole ->
                        hole.certain() && hole.fromMillis() < Days.end(day) && hole.toMillis() > Days.start(day));
        return any ? "Kafka lost deltas that the counter had applied, so their views are taken as counted. " : "";
    }

    private String explain(DayReport.DayStatus status, double share) {
        return switch (status) {
            case DIFFERS -> "Run again with --apply to correct the counter.";
            case CORRECTED -> "The corrections are in Kafka, and take effect with the counter's next epoch.";
            case NEEDS_FORCE ->
                "Nothing was corrected: the differences are " + ReportTable.percent(share)
                        + " of the day, and the limit is " + ReportTable.percent(options.maxCorrectionShare)
                        + ". If they are right, add --force.";
            default -> "The deltas equal the recount, so there is nothing to correct.";
        };
    }

    private static void remember(ParquetArchive archive, DayReport report, boolean closed) throws IOException {
        ArchiveState state = archive.state();
        if (closed
                && report.status() != DayReport.DayStatus.DIFFERS
                && report.status() != DayReport.DayStatus.NEEDS_FORCE) {
            state.doneDays.add(report.day());
        }
        if (state.latest == null || state.latest.day().compareTo(report.day()) <= 0) {
            state.latest = report.outcome();
        }
        archive.commit();
    }

    private void publish(RunMetrics metrics) throws IOException {
        folder.writeMetrics(metrics.text());
        out.println("Reports and metrics are in " + folder.location());
        if (options.pushgateway != null) {
            metrics.push(options.pushgateway);
        }
    }
}
