package io.podium.counter.rank;

import io.podium.core.VideoId;
import io.podium.core.proto.CounterProto.RosterPage;
import io.podium.counter.tally.ByteStore;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.Set;

/**
 * Stores which videos lead any of a partition's lists.
 *
 * <p>The leaders' counts change too often to be stored. But the leaders follow from the ceilings and from these videos'
 * totals, so this is what a restart reads instead of every video. One too many does no harm. So those that enter are appended,
 * a page at a time, and those that have left stay until they are the majority.
 */
final class Roster {
    private static final byte PAGE = 'p';

    /** Format 1 had an empty record for each video. */
    private static final byte VIDEO = 'r';

    /** Even with the longest ids, a page fits in a record. */
    private static final int PAGE_VIDEOS = 400;

    private final ByteStore store;
    private final VideoNumbers numbers;
    private final BitSet stored = new BitSet();
    private final List<byte[]> keys = new ArrayList<>();
    private long nextPage;
    private long entries;

    Roster(ByteStore store, VideoNumbers numbers) {
        this.store = store;
        this.numbers = numbers;
    }

    Collection<VideoId> restore() {
        Set<VideoId> videos = new LinkedHashSet<>();
        try (ByteStore.Scan scan = store.scan(new byte[] {PAGE}, new byte[] {VIDEO + 1})) {
            scan.forEachRemaining(item -> {
                keys.add(item.key());
                if (item.key()[0] == VIDEO) {
                    videos.add(VideoId.stored(item.key(), 1, item.key().length));
                } else {
                    nextPage = ByteBuffer.wrap(item.key()).getLong(1) + 1;
                    ByteStore.parse(RosterPage.parser(), item.value())
                            .getVideoIdsList()
                            .forEach(id -> videos.add(VideoId.stored(id.toByteArray(), 0, id.size())));
                }
            });
        }
        entries = (long) videos.size() + keys.size();
        videos.forEach(video -> stored.set(numbers.numberOf(video)));
        return videos;
    }

    /** The numbers of the videos that led a list at the last {@link #save}. The caller must not change them. */
    BitSet numbers() {
        return stored;
    }

    /** Returns the numbers that stand for another video than at the last call. */
    BitSet save() {
        BitSet entered = new BitSet();
        numbers.settle((number, listed) -> {
            entered.set(number, listed && !stored.get(number));
            stored.set(number, listed);
        });
        if (!entered.isEmpty() && entries > 2L * stored.cardinality() + PAGE_VIDEOS) {
            keys.forEach(store::delete);
            keys.clear();
            entries = 0;
            append(stored);
        } else {
            append(entered);
        }
        return entered;
    }

    private void append(BitSet videos) {
        for (PrimitiveIterator.OfInt left = videos.stream().iterator(); left.hasNext(); ) {
            RosterPage.Builder page = RosterPage.newBuilder();
            for (; left.hasNext() && page.getVideoIdsCount() < PAGE_VIDEOS; entries++) {
                page.addVideoIds(numbers.names().video(left.nextInt()).toByteString());
            }
            byte[] key = ByteBuffer.allocate(9).put(PAGE).putLong(nextPage++).array();
            store.put(key, page.build().toByteArray());
            keys.add(key);
        }
    }
}
