package io.podium.counter.ledger;

import io.podium.core.Window;
import io.podium.core.proto.CounterProto.Progress;
import io.podium.core.proto.CounterProto.Report;
import io.podium.core.proto.DeltasProto.Delta;
import io.podium.core.proto.DeltasProto.EpochsClosed;
import io.podium.core.proto.DeltasProto.ListRequest;
import io.podium.counter.CounterMetrics;
import io.podium.counter.CounterMetrics.Stage;
import io.podium.counter.CounterMetrics.Work;
import io.podium.counter.Rules;
import io.podium.counter.rank.Boards;
import io.podium.counter.tally.LogTime;
import io.podium.counter.tally.Shelf;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;

/**
 * Tier 2 for one partition: the buckets, totals and leaders of the videos that it owns.
 *
 * <p>Log time advances in steps. A step expires the minutes that leave {@code 1h} and {@code 1d}, applies the deltas of
 * its epochs, and reports. Between steps comes the work that no step waits for: expiring an hour from {@code 30d} (only
 * that window's reports wait), refilling heaps and combining old pages.
 *
 * <p>All of it is cut into slices. Whenever a public method returns, the shelves hold a state from which a new
 * {@code Ledger} carries on, so a commit may fall between any two calls.
 */
public final class Ledger {
    /** The three stores of a partition. They are apart because they are written in very different ways. */
    public record Shelves(Shelf totals, Shelf buckets, Shelf leaders) {}

    private final int partition;
    private final Rules rules;
    private final Shelf totalsShelf;
    private final CounterMetrics metrics;
    private final Consumer<Report> out;
    private final Progress.Builder progress;
    private final Gaps gaps;
    private final Pace pace;
    private final Boards boards;
    private final Totals totals;
    private final Inbox inbox;
    private final Expiry expiry;
    private final List<Reporter> reporters;

    public Ledger(int partition, Rules rules, Shelves shelves, CounterMetrics metrics, Consumer<Report> out) {
        this.partition = partition;
        this.rules = rules;
        this.totalsShelf = shelves.totals();
        this.metrics = metrics;
        this.out = out;
        this.progress = Shelf.parse(Progress.parser(), totalsShelf.get(TotalsKeys.progress())).toBuilder();
        while (progress.getClosedUntilMillisCount() < rules.partitioner().partitions()) {
            progress.addClosedUntilMillis(0);
        }
        this.gaps = new Gaps(partition, progress, metrics);
        this.pace = new Pace(rules.epochMillis());
        this.boards = new Boards(rules, shelves.leaders());
        this.totals = new Totals(totalsShelf, boards, rules.knownVideosOnly());
        if (progress.getKnownVideosOnly() != rules.knownVideosOnly()) {
            progress.setKnownVideosOnly(rules.knownVideosOnly());
            boards.distrust();
        }
        PageStore pages = new PageStore(shelves.buckets(), progress);
        this.inbox = new Inbox(
                pages,
                totals,
                new Corrections(totalsShelf, pages, totals, progress, rules.sliceVideos()),
                progress,
                rules.sliceVideos());
        this.expiry = new Expiry(pages, totals, progress, rules.sliceVideos());
        this.reporters = Window.EVERY.stream()
                .map(window -> new Reporter(partition, window, boards))
                .toList();
    }

    /**
     * Takes one record of {@code deltas}.
     *
     * @throws IllegalArgumentException if the value is unreadable; nothing is then changed
     */
    public void receive(long offset, long nowMillis, byte[] value) {
        if (offset < progress.getNextOffset()) {
            metrics.alreadyCounted();
            return;
        }
        Delta delta = DeltaCheck.parse(value, rules.partitioner().partitions(), nowMillis);
        gaps.check(delta);
        switch (delta.getKindCase()) {
            case COUNTS -> inbox.put(delta.getCounts());
            case COMMANDS -> inbox.put(delta.getCommands());
            case CLOSED -> close(delta.getClosed(), nowMillis);
            default -> request(delta.getRequest());
        }
        progress.setNextOffset(offset + 1);
        save();
    }

    private void close(EpochsClosed closed, long nowMillis) {
        // Tier 1 allows its broker one skew, and its own clock may be another ahead of this one.
        long limitMillis = LogTime.floor(nowMillis + 2 * LogTime.MAX_SKEW, rules.epochMillis());
        long untilMillis = Math.min(closed.getUntilMillis(), limitMillis);
        if (untilMillis < closed.getUntilMillis()) {
            metrics.clamped();
        }
        if (untilMillis > progress.getClosedUntilMillis(closed.getSource())) {
            progress.setClosedUntilMillis(closed.getSource(), untilMillis);
        }
    }

    private void request(ListRequest request) {
        Window window = Window.ofNumber(request.getWindow());
        request.getDeepenCountriesList().forEach(country -> boards.deepen(Boards.listOf(country, window)));
        reporters.get(window.number()).repeat(true);
    }

    /** Does one slice of the work that live lists wait for, and says whether there was any. */
    public boolean step(long nowMillis) {
        if (isAtRest() && report()) {
            return true;
        }
        if (isAtRest()) {
            long closedMillis = Collections.min(progress.getClosedUntilMillisList());
            OptionalLong target = pace.next(progress.getAppliedMillis(), closedMillis, nowMillis);
            if (target.isEmpty()) {
                return false;
            }
            progress.setTargetMillis(inbox.stopBefore(target.getAsLong()));
        }
        long start = System.nanoTime();
        if (!expiry.minutesAreCurrent()) {
            expiry.expireMinutes();
            metrics.worked(Work.EXPIRE, start);
        } else {
            boolean done = inbox.apply();
            metrics.worked(Work.APPLY, start);
            if (done) {
                progress.setAppliedMillis(progress.getTargetMillis());
                // One slice usually is all of it, and then no list misses this round. It also rules out starvation.
                maintain();
            }
        }
        save();
        return true;
    }

    /** Does one slice of the work that can wait, and says whether there was any. */
    public boolean maintain() {
        if (!isAtRest() || progress.getAppliedMillis() == 0) {
            return false;
        }
        long start = System.nanoTime();
        if (!expiry.monthIsCurrent()) {
            expiry.expireHours();
            metrics.worked(Work.EXPIRE, start);
        } else if (isRefilling()) {
            refill();
            metrics.worked(Work.REFILL, start);
        } else if (!expiry.hoursAreCombined()) {
            expiry.combineHours();
            metrics.worked(Work.COMPACT, start);
        } else {
            return false;
        }
        save();
        return true;
    }

    private boolean isRefilling() {
        if (totals.startRefill()) {
            metrics.refillStarted();
        }
        return totals.isRefilling();
    }

    private void refill() {
        totals.refill(rules.sliceVideos());
        if (!totals.isRefilling()) {
            reporters.forEach(reporter -> reporter.repeat(false));
        }
    }

    private boolean report() {
        long start = System.nanoTime();
        long toMillis = progress.getAppliedMillis();
        boolean reported = false;
        for (Reporter reporter : reporters) {
            if (reporter.isDue(toMillis) && (reporter.window() != Window.MONTH || expiry.monthIsCurrent())) {
                reporter.report(toMillis, out);
                reported = true;
            }
        }
        if (reported) {
            metrics.worked(Work.REPORT, start);
            metrics.reached(Stage.APPLY, partition, toMillis);
        }
        return reported;
    }

    private boolean isAtRest() {
        return progress.getTargetMillis() == progress.getAppliedMillis();
    }

    private void save() {
        boards.save();
        totalsShelf.put(TotalsKeys.progress(), progress.build().toByteArray());
    }
}
