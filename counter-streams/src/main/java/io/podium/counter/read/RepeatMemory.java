package io.podium.counter.read;

import io.podium.core.RepeatRule;
import io.podium.core.View;
import io.podium.core.log.ViewColumns;
import io.podium.counter.tally.ByteStore;
import io.podium.counter.tally.LogTime;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Applies the repeat rule to one partition's views, however late they are and however small the heap is.
 *
 * <p>A copy keeps its original's viewing time, so views are remembered by viewing minute, and an original can only be in
 * the view's own minute or in one next to it. Every counted view reaches the {@link FingerprintRuns store} in the
 * transaction that counts it. The recent minutes are also <em>resident</em>: whole in memory, so that a view that is on
 * time reads nothing. When memory is full the oldest minute stops being resident early. Nothing is forgotten by that.
 *
 * <p>A backlog is all late, and asks for the same few minutes over and over. Such a <em>crowded</em> minute is held whole too,
 * for as long as the crowd lasts and the resident minutes leave room.
 */
public final class RepeatMemory {

    /** A block cache of a tenth of the tables' size. */
    private static final int CACHE_BYTES_PER_VIEW_OF_CAPACITY = 2;

    private static final int MAX_CACHE_BYTES = 32 << 20;
    /** Twice what a minute of 25,000 views a second takes. It is deleted at every commit, so a backlog clears. */
    private static final int BLOCKS_FORGOTTEN_AT_ONCE = 8192;

    /** A minute is crowded once its lookups in the store have cost as much as loading it would. One costs about this many views. */
    private static final int VIEWS_LOADED_PER_LOOKUP = 32;

    private static final int LOOKUPS_OF_A_CROWD = 64;
    private static final long CROWD_PERIOD_MILLIS = 10_000;

    /** The table holds all of a resident or crowded minute, and of any other only the views that are not saved yet. */
    private record Minute(FingerprintTable table, Fingerprints unsaved) {}

    private final FingerprintRuns runs;
    private final long residenceMillis;
    private final int capacity;
    private final Runnable onSpill;
    private final Long2ObjectMap<Minute> minutes = new Long2ObjectOpenHashMap<>();
    private final LongSet crowded = new LongOpenHashSet();

    /** In the present period, for each minute that is not resident. */
    private final Long2IntOpenHashMap lateLookups = new Long2IntOpenHashMap();

    private long crowdPeriodEndMillis;
    private long firstResident;

    /** Those of the crowded minutes included. */
    private long residentViews;

    @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads.
    private long prefetched;

    /**
     * @param residenceMillis how late a view may be and still be judged from memory
     * @param capacity how many views may be resident; {@code onSpill} is told of each minute that had to leave early
     */
    public RepeatMemory(ByteStore store, long logTimeMillis, long residenceMillis, int capacity, Runnable onSpill) {
        this.runs = new FingerprintRuns(
                store, Math.min(MAX_CACHE_BYTES, (long) CACHE_BYTES_PER_VIEW_OF_CAPACITY * capacity));
        this.residenceMillis = residenceMillis;
        this.capacity = capacity;
        this.onSpill = onSpill;
        this.firstResident = firstResidentAt(logTimeMillis);
        for (long number = minuteOf(logTimeMillis); isResident(number); number--) {
            load(number);
        }
    }

    public static long fingerprint(View view) {
        return Fingerprints.of(view.session(), view.video().hash());
    }

    public static long fingerprint(ViewColumns views, int index) {
        return Fingerprints.of(views.session(index), views.videoHash(index));
    }

    /** Moves to a log time, which never goes back. */
    public void advanceTo(long logTimeMillis) {
        evictBefore(firstResidentAt(logTimeMillis));
        if (logTimeMillis >= crowdPeriodEndMillis) {
            crowdPeriodEndMillis = logTimeMillis + CROWD_PERIOD_MILLIS;
            releaseCrowded(number -> lateLookups.get(number) < LOOKUPS_OF_A_CROWD);
            lateLookups.clear();
        }
        if (residentViews > capacity) {
            releaseCrowded(number -> true);
        }
        while (residentViews > capacity) {
            spillUpTo(
                    minutes.keySet().longStream().filter(this::isResident).min().orElseThrow());
        }
    }

    /**
     * Brings the slots that these views need into the processor's cache. Nothing here depends on what is read, so the misses
     * overlap, where {@link #admit} would wait for each in turn.
     */
    public void prefetch(ViewColumns views, long logTimeMillis) {
        long sum = 0;
        long likely = minuteOf(Math.min(views.viewedAtMillis(0), logTimeMillis));
        for (long near = likely - 1; near <= likely; near++) {
            Minute minute = minutes.get(near);
            for (int i = 0; minute != null && i < views.size(); i++) {
                sum += minute.table().touch(fingerprint(views, i));
            }
        }
        prefetched = sum;
    }

    /** Whether the view counts. If it does, it is remembered. */
    public boolean admit(long fingerprint, long viewedAtMillis) {
        long own = minuteOf(viewedAtMillis);
        if (holdsOriginal(own, fingerprint, viewedAtMillis)
                || holdsOriginal(own - 1, fingerprint, viewedAtMillis)
                || holdsOriginal(own + 1, fingerprint, viewedAtMillis)) {
            return false;
        }
        add(own, fingerprint, viewedAtMillis);
        return true;
    }

    /** Remembers a view that was counted elsewhere, without looking for an original. */
    void restore(long fingerprint, long viewedAtMillis) {
        long own = minuteOf(viewedAtMillis);
        Minute minute = minutes.containsKey(own) || !isResident(own) ? minutes.get(own) : load(own);
        if (minute == null || minute.table().find(fingerprint) == FingerprintTable.ABSENT) {
            add(own, fingerprint, viewedAtMillis);
        }
    }

    private void add(long own, long fingerprint, long viewedAtMillis) {
        Minute minute = minutes.get(own);
        if (minute == null || minute.table().size() == 0) {
            minute = presized(own);
        }
        char millis = (char) (viewedAtMillis - own * LogTime.MINUTE);
        minute.table().add(fingerprint, millis);
        minute.unsaved().add(fingerprint, millis);
        residentViews += isWhole(own) ? 1 : 0;
    }

    /** A minute will hold about as many views as the one before it, and growing a table costs more than filling it. */
    private Minute presized(long number) {
        Minute previous = minutes.get(number - 1);
        Minute minute = newMinute(
                previous == null || !isResident(number) ? 0 : previous.table().size());
        minutes.put(number, minute);
        return minute;
    }

    private boolean holdsOriginal(long number, long fingerprint, long viewedAtMillis) {
        if (!isResident(number)) {
            noteLateLookup(number);
        }
        Minute minute = minutes.get(number);
        if (minute == null && isResident(number)) {
            minute = load(number);
        }
        int millis = minute == null ? FingerprintTable.ABSENT : minute.table().find(fingerprint);
        if (millis == FingerprintTable.ABSENT && !isWhole(number)) {
            millis = runs.find(number, fingerprint);
        }
        return millis != FingerprintTable.ABSENT
                && RepeatRule.isRepeat(viewedAtMillis - number * LogTime.MINUTE - millis);
    }

    private void noteLateLookup(long number) {
        int lookups = lateLookups.addTo(number, 1) + 1;
        if (lookups % LOOKUPS_OF_A_CROWD != 0 || crowded.contains(number)) {
            return;
        }
        int size = runs.size(number);
        if (size <= (long) lookups * VIEWS_LOADED_PER_LOOKUP && residentViews + size <= capacity / 2) {
            FingerprintTable table =
                    minutes.computeIfAbsent(number, unused -> newMinute(size)).table();
            runs.load(number, table);
            residentViews += table.size();
            crowded.add(number);
        }
    }

    private void releaseCrowded(LongPredicate which) {
        for (long number : crowded.longStream().filter(which).toArray()) {
            crowded.remove(number);
            residentViews -= minutes.get(number).table().size();
            save(number);
        }
    }

    /** Null if the minute does not fit, as after a restart with a smaller heap. */
    private @Nullable Minute load(long number) {
        int size = runs.size(number);
        if (size > 0 && residentViews + size > capacity) {
            spillUpTo(number);
            return null;
        }
        Minute minute = newMinute(size);
        runs.load(number, minute.table());
        residentViews += size;
        minutes.put(number, minute);
        return minute;
    }

    private void spillUpTo(long number) {
        evictBefore(number + 1);
        onSpill.run();
    }

    /** A resident minute was saved a commit at a time. From now on it is looked up in the store, so it becomes one run. */
    private void evictBefore(long end) {
        if (end <= firstResident) {
            return;
        }
        for (long number : minutes.keySet().toLongArray()) {
            if (isResident(number) && number < end) {
                FingerprintTable table = minutes.remove(number).table();
                residentViews -= table.size();
                if (table.size() > 0) {
                    runs.compact(number, table);
                }
            }
        }
        firstResident = end;
    }

    /** Stores the views that were counted since the last call. */
    public void save() {
        for (long number : minutes.keySet().toLongArray()) {
            save(number);
        }
    }

    private void save(long number) {
        Minute minute = minutes.get(number);
        if (!isWhole(number)) {
            minutes.remove(number);
        }
        if (minute.unsaved().size() == 0) {
            return;
        }
        if (isResident(number)) {
            runs.append(number, minute.unsaved());
            minute.unsaved().clear();
        } else {
            // This adds the merged runs' views to the list, so it is too large to keep.
            runs.merge(number, minute.unsaved());
            minutes.replace(number, new Minute(minute.table(), new Fingerprints(0)));
        }
    }

    /** Deletes some of the minutes that no view from this viewing time on can be a repeat in. */
    public void forgetBefore(long viewedAtMillis) {
        runs.forgetBefore(Math.min(firstResident, minuteOf(viewedAtMillis) - 1), BLOCKS_FORGOTTEN_AT_ONCE);
    }

    private long firstResidentAt(long logTimeMillis) {
        return minuteOf(logTimeMillis - residenceMillis) - 1;
    }

    private boolean isResident(long number) {
        return number >= firstResident;
    }

    private boolean isWhole(long number) {
        return isResident(number) || crowded.contains(number);
    }

    private static Minute newMinute(int expected) {
        return new Minute(new FingerprintTable(expected), new Fingerprints(0));
    }

    private static long minuteOf(long millis) {
        return Math.floorDiv(millis, LogTime.MINUTE);
    }
}
