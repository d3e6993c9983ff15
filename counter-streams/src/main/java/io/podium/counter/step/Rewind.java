package io.podium.counter.step;

import com.google.protobuf.ByteString;
import io.podium.core.Window;
import io.podium.core.proto.CounterProto.Progress;
import io.podium.core.proto.CounterProto.Rewinding;
import io.podium.core.proto.DeltasProto.EpochsClosed;
import io.podium.core.proto.DeltasProto.Page;
import io.podium.counter.journal.Horizon;
import io.podium.counter.journal.PageKeys;
import io.podium.counter.journal.PageStore;
import io.podium.counter.journal.Postings;
import io.podium.counter.model.Rules;
import io.podium.counter.tally.ByteStore;
import io.podium.counter.tally.LogTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Takes a partition whose clock ran ahead back to the present, a slice at a time.
 *
 * <p>The windows slid too far, but {@link Expiry} destroys nothing until time has settled, so every page that they need
 * is still there, with its minute. Each such page is taken out of the windows that cover it at the wrong time, and filed
 * again as of the right one. A page that is dated in the future holds views that were really watched: it is moved back by
 * the clock's error. So is whatever waits in the inbox for an epoch in the future.
 */
final class Rewind {

    /** Some keys of the buckets store. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record KeyRange(byte[] from, byte[] to) {

        static KeyRange of(byte kind, long fromMillis, long toMillis) {
            return new KeyRange(PageKeys.start(kind, fromMillis), PageKeys.start(kind, toMillis));
        }
    }

    /** About what a video takes in a page. */
    private static final int BYTES_PER_VIDEO = 16;

    private final PageStore pages;
    private final Projections projections;
    private final Inbox inbox;
    private final Rules rules;
    /** What the sources whose clocks were set back have asked for. */
    private @Nullable Rewinding pending;

    private @Nullable Rewinding running;

    Rewind(Projections projections, Inbox inbox, Progress saved, Rules rules) {
        this.pages = projections.pages();
        this.projections = projections;
        this.inbox = inbox;
        this.rules = rules;
        this.pending = saved.hasPendingRewind() ? saved.getPendingRewind() : null;
        this.running = saved.hasRewind() ? saved.getRewind() : null;
    }

    void saveTo(Progress.Builder progress) {
        Optional.ofNullable(pending).ifPresent(progress::setPendingRewind);
        Optional.ofNullable(running).ifPresent(progress::setRewind);
    }

    /** Notes that a source's clock was set back. The earliest to return says where the partition goes. */
    void request(EpochsClosed closed) {
        pending = Rewinding.newBuilder()
                .setToMillis(
                        Math.min(closed.getUntilMillis(), pending == null ? Long.MAX_VALUE : pending.getToMillis()))
                .setErrorMillis(Math.max(closed.getSetBackByMillis(), pending == null ? 0 : pending.getErrorMillis()))
                .build();
    }

    boolean isDue() {
        return running != null || pending != null;
    }

    boolean isRunning() {
        return running != null;
    }

    /** Where a partition that is heading for this instant will be once every rewind is done. */
    long destination(long targetMillis) {
        long millis = running == null ? targetMillis : running.getToMillis();
        return pending == null ? millis : Math.min(millis, pending.getToMillis());
    }

    /**
     * Does one slice, and returns the rewind once the last is done.
     *
     * @param presentMillis no source's clock is ahead of this any more
     */
    Optional<Rewinding> work(long appliedMillis, long presentMillis) {
        Rewinding rewind = running != null ? running : begin(appliedMillis, presentMillis);
        List<ByteStore.Item> items = nextItems(rewind, appliedMillis);
        if (items.isEmpty()) {
            running = null;
            return Optional.of(rewind);
        }
        Postings postings = projections.postings(new Horizon(rewind.getToMillis(), rewind.getToMillis()));
        for (ByteStore.Item item : items) {
            if (item.key()[0] == PageKeys.INBOX) {
                inbox.refile(item, LogTime.end(rewind.getToMillis(), rules.epochMillis()), page -> dated(page, rewind));
            } else if (PageKeys.number(item.key()) < rewind.getFirstPage()) {
                refile(item, rewind, appliedMillis, postings);
            }
        }
        postings.apply();
        byte[] lastKey = items.get(items.size() - 1).key();
        running = rewind.toBuilder()
                .setCursor(ByteString.copyFrom(ByteStore.after(lastKey)))
                .build();
        return Optional.empty();
    }

    private Rewinding begin(long appliedMillis, long presentMillis) {
        Rewinding asked = Objects.requireNonNull(pending);
        pending = null;
        // If only some sources ran ahead, the partition waited for the others, and its windows are right as they are.
        return asked.toBuilder()
                .setToMillis(appliedMillis == 0 ? asked.getToMillis() : Math.min(appliedMillis, asked.getToMillis()))
                .setFutureMillis(presentMillis + LogTime.MAX_SKEW)
                .setFirstPage(pages.nextPage())
                .build();
    }

    /** The pages in between these ranges belong to the same windows at both times. */
    private List<ByteStore.Item> nextItems(Rewinding rewind, long appliedMillis) {
        long toMillis = rewind.getToMillis();
        long dayStart = LogTime.floor(Window.DAY.fromMillis(toMillis), LogTime.HOUR);
        long leftTheMonth = Math.min(dayStart, Window.MONTH.fromMillis(appliedMillis));
        List<ByteStore.Item> items = new ArrayList<>();
        long bytes = 0;
        for (KeyRange range : List.of(
                KeyRange.of(PageKeys.HOUR, Window.MONTH.fromMillis(toMillis), leftTheMonth),
                KeyRange.of(
                        PageKeys.HOUR,
                        Math.max(leftTheMonth, Window.WEEK.fromMillis(toMillis)),
                        Math.min(dayStart, Window.WEEK.fromMillis(appliedMillis))),
                KeyRange.of(PageKeys.HOUR, dayStart, Long.MAX_VALUE),
                KeyRange.of(PageKeys.INBOX, rewind.getFutureMillis(), Long.MAX_VALUE),
                KeyRange.of(PageKeys.MINUTE, Window.HOUR.fromMillis(toMillis), Long.MAX_VALUE))) {
            byte[] cursor = rewind.getCursor().toByteArray();
            try (ByteStore.Scan scan =
                    pages.scan(Arrays.compareUnsigned(cursor, range.from()) > 0 ? cursor : range.from(), range.to())) {
                while (bytes < (long) BYTES_PER_VIDEO * rules.sliceVideos() && scan.hasNext()) {
                    items.add(scan.next());
                    bytes += items.get(items.size() - 1).value().length;
                }
            }
        }
        return items;
    }

    private void refile(ByteStore.Item item, Rewinding rewind, long appliedMillis, Postings postings) {
        Page before = PageStore.parse(item);
        Page after = dated(before, rewind);
        long toMillis = rewind.getToMillis();
        postings.move(before, appliedMillis, after);
        pages.delete(item.key());
        boolean minute = after.getTimeMillis() >= Window.DAY.fromMillis(toMillis);
        if (after.getTimeMillis() >= Window.MONTH.fromMillis(toMillis)) {
            pages.append(
                    minute ? PageKeys.MINUTE : PageKeys.HOUR,
                    LogTime.floor(after.getTimeMillis(), minute ? LogTime.MINUTE : LogTime.HOUR),
                    PageKeys.shard(item.key()),
                    PageKeys.RAW,
                    after.toByteArray());
        }
    }

    private static Page dated(Page page, Rewinding rewind) {
        if (page.getTimeMillis() < rewind.getFutureMillis()) {
            return page;
        }
        // The page's views were watched up to a minute after its time, and before the clock came back.
        long trueMillis =
                Math.min(page.getTimeMillis() + LogTime.MINUTE - rewind.getErrorMillis(), rewind.getToMillis());
        return page.toBuilder()
                .setTimeMillis(Math.max(0, LogTime.floor(trueMillis, LogTime.MINUTE)))
                .build();
    }
}
