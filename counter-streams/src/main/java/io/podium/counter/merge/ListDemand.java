package io.podium.counter.merge;

import io.podium.core.list.ListReply;
import io.podium.core.list.TopKList;
import io.podium.core.list.WantedList;
import io.podium.counter.catalogue.FacetFilter;
import io.podium.counter.rank.ListIds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Which of one window's filtered lists readers want. Queries ask from their own threads, and the merge serves.
 *
 * <p>Anyone can ask for a list, so this is where the limits are. One bounds the memory of the live lists, one the scans
 * that new lists wait for, and one how many lists a single view can touch. Only a new list is ever refused.
 */
public final class ListDemand {
    /** Longer than a CDN keeps an answer, so that a list which is read through one stays live. */
    public static final Duration IDLE = Duration.ofMinutes(2);

    public static final int MAX_STARTING = 128;

    /** Of the lists that have the same place and the same rarest label, each is tested for every view that has them. */
    public static final int MAX_ALIKE = 64;

    /** A long list takes the room of this many short ones. */
    private static final int LONG_LIST_ROOM = 4;

    private record Likeness(long label, BitSet countries) {}

    /** A list that somebody has asked for lately. */
    static final class Subscription {
        final WantedList wanted;
        private final Likeness likeness;
        private long askedAtMillis;
        private @Nullable TopKList latest;

        private Subscription(WantedList wanted) {
            this.wanted = wanted;
            this.likeness = new Likeness(
                    new FacetFilter(wanted.key().filter()).rarestLabel(), ListIds.countriesOf(wanted.key()));
        }

        private int room() {
            return wanted.length() > WantedList.SHORT ? LONG_LIST_ROOM : 1;
        }
    }

    private final int maxRoom;
    /** The one that has gone unasked for longest is first. */
    private final Map<WantedList, Subscription> subscriptions = new LinkedHashMap<>(16, 0.75f, true);

    private final Map<Likeness, Integer> alike = new HashMap<>();
    private final List<Subscription> unseen = new ArrayList<>();
    private int room;
    private int starting;

    ListDemand(int maxRoom) {
        this.maxRoom = maxRoom;
    }

    /** The list's latest version. Asking starts a list that is not live, and keeps one that is for {@link #IDLE}. */
    public synchronized ListReply ask(WantedList wanted, long nowMillis) {
        Subscription subscription = subscriptions.get(wanted);
        if (subscription == null) {
            subscription = new Subscription(wanted);
            Optional<String> refusal = refusalOf(subscription);
            if (refusal.isPresent()) {
                return new ListReply.Refused(refusal.get());
            }
            subscriptions.put(wanted, subscription);
            unseen.add(subscription);
            account(subscription, 1);
        }
        subscription.askedAtMillis = nowMillis;
        return subscription.latest == null ? new ListReply.Starting() : new ListReply.Ready(subscription.latest);
    }

    private Optional<String> refusalOf(Subscription added) {
        if (room + added.room() > maxRoom) {
            return Optional.of("This window has as many live filtered lists as podium.counter.live-lists allows."
                    + " One that nobody has read for " + IDLE.toMinutes() + " minutes makes room.");
        }
        if (alike.getOrDefault(added.likeness, 0) >= MAX_ALIKE) {
            return Optional.of(MAX_ALIKE
                    + " lists of this window and place with the same channel, tag or category are live already.");
        }
        return starting >= MAX_STARTING
                ? Optional.of(MAX_STARTING + " other new filtered lists of this window are being made.")
                : Optional.empty();
    }

    private void account(Subscription subscription, int sign) {
        room += sign * subscription.room();
        starting += subscription.latest == null ? sign : 0;
        alike.merge(subscription.likeness, sign, (held, more) -> held + more == 0 ? null : held + more);
    }

    /** The subscriptions that have come since the last call. */
    synchronized List<Subscription> takeNew() {
        List<Subscription> taken = List.copyOf(unseen);
        unseen.clear();
        return taken;
    }

    /** Ends the subscriptions that have been idle for too long, and returns them. A clock that is set back ends them too. */
    synchronized List<Subscription> takeIdle(long nowMillis) {
        List<Subscription> idle = subscriptions.values().stream()
                .takeWhile(subscription -> Math.abs(nowMillis - subscription.askedAtMillis) >= IDLE.toMillis())
                .toList();
        for (Subscription subscription : idle) {
            subscriptions.remove(subscription.wanted);
            unseen.remove(subscription);
            account(subscription, -1);
        }
        return idle;
    }

    /** For a subscription that has not ended. */
    synchronized void serve(Subscription subscription, TopKList list) {
        starting -= subscription.latest == null ? 1 : 0;
        subscription.latest = list;
    }

    /** How much of {@code podium.counter.live-lists} is in use. */
    public synchronized int room() {
        return room;
    }
}
