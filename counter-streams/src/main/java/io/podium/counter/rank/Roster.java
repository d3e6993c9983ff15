package io.podium.counter.rank;

import io.podium.core.VideoId;
import io.podium.counter.tally.Shelf;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The videos that are in at least one of a partition's heaps.
 *
 * <p>Heaps change too often to be stored. But they follow from the ceilings and from these videos' totals, and this set
 * changes slowly, so it is what a restart reads instead of every video.
 */
final class Roster {
    private static final byte CANDIDATE = 'r';
    private static final byte[] NOTHING = {};

    /** Holds the one instance of the id that all heaps share, and a number that no other member has. */
    static final class Member {
        final VideoId video;
        final int number;
        private int heaps;
        private boolean stored;

        private Member(VideoId video, int number) {
            this.video = video;
            this.number = number;
        }
    }

    private final Shelf shelf;
    private final Map<VideoId, Member> members = new Object2ObjectOpenHashMap<>();
    private final List<Member> unsettled = new ArrayList<>();
    private boolean ceilingMoved;
    private final IntArrayList freeNumbers = new IntArrayList();
    /** A video is offered to all of its lists in a row. */
    private @Nullable Member latest;

    Roster(Shelf shelf) {
        this.shelf = shelf;
    }

    /** Reads the stored set. A video that then joins no heap is dropped from it at the next {@link #save}. */
    List<VideoId> restore() {
        try (Shelf.Scan scan = shelf.scan(new byte[] {CANDIDATE}, new byte[] {CANDIDATE + 1})) {
            scan.forEachRemaining(item -> {
                Member member = member(VideoId.stored(item.key(), 1, item.key().length));
                member.stored = true;
                unsettled.add(member);
            });
        }
        return List.copyOf(members.keySet());
    }

    Member member(VideoId video) {
        if (latest == null || !latest.video.equals(video)) {
            latest = members.get(video);
        }
        if (latest == null) {
            latest = new Member(video, freeNumbers.isEmpty() ? members.size() : freeNumbers.popInt());
            members.put(video, latest);
        }
        return latest;
    }

    Member join(VideoId video) {
        Member member = member(video);
        if (member.heaps++ == 0) {
            unsettled.add(member);
        }
        return member;
    }

    void leave(Member member) {
        if (--member.heaps == 0) {
            unsettled.add(member);
        }
    }

    void ceilingMoved() {
        ceilingMoved = true;
    }

    /** Stores the changes to the set, and says whether a ceiling has moved since the last call. */
    boolean save() {
        for (Member member : unsettled) {
            if (member.heaps > 0 && !member.stored) {
                shelf.put(key(member.video), NOTHING);
            } else if (member.heaps == 0) {
                if (member.stored) {
                    shelf.delete(key(member.video));
                }
                if (members.remove(member.video) != null) {
                    freeNumbers.add(member.number);
                }
            }
            member.stored = member.heaps > 0;
        }
        unsettled.clear();
        latest = null;
        boolean moved = ceilingMoved;
        ceilingMoved = false;
        return moved;
    }

    private static byte[] key(VideoId video) {
        byte[] key = new byte[1 + video.length()];
        key[0] = CANDIDATE;
        video.copyTo(key, 1);
        return key;
    }
}
