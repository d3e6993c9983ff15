package io.podium.news.api.feed;

import static java.util.stream.Collectors.toMap;

import com.dynatrace.hash4j.hashing.Hashing;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.protobuf.InvalidProtocolBufferException;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.podium.core.Country;
import io.podium.news.api.share.SharedStore;
import io.podium.news.common.db.SourceTable;
import io.podium.news.common.proto.NewsProto.Card;
import io.podium.news.common.proto.NewsProto.Listing;
import io.podium.news.common.text.Ids;
import java.time.Clock;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;

/**
 * The ranked lists: of all stories, of each topic and of each country.
 *
 * <p>One instance rebuilds an expired list from the database and leaves it in Redis for the others. Without Redis each
 * builds its own, and without the database each keeps the last. The order of every version is kept for a while, under a
 * hash of itself, for the readers who are paging through it.
 */
public final class Listings {
    public static final int LENGTH = 1000;

    private static final Duration CLAIM = Duration.ofSeconds(3);
    private static final Duration CLAIM_POLL = Duration.ofMillis(25);
    private static final Duration LIST_LIFETIME = Duration.ofDays(7);
    private static final Duration ORDER_LIFETIME = Duration.ofMinutes(30);
    private static final int REMEMBERED_ORDERS = 4000;

    /** Names a list by a column of {@code stories}. The list of all has none. */
    public record ListingKey(@Nullable String column, String value) {
        public static final ListingKey TOP = new ListingKey(null, "");

        public static ListingKey topic(String slug) {
            return new ListingKey("topic", slug);
        }

        public static ListingKey country(Country country) {
            return new ListingKey("country", country.code());
        }

        @Override
        public String toString() {
            return column == null ? "top" : column + "-" + value;
        }
    }

    /** One version of a list: all its stories by heat, and the same as a feed shows them. */
    public record Ranked(List<Card> cards, List<Optional<Card>> folded, long version, long builtMillis) {}

    private final StoryCards cards;
    private final SharedStore store;
    private final Clock clock;
    private final Counter rebuilds;
    private final RefreshingCache<ListingKey, Ranked> lists;
    private final Cache<Long, byte[]> orders = Caffeine.newBuilder()
            .maximumSize(REMEMBERED_ORDERS)
            .expireAfterWrite(ORDER_LIFETIME)
            .build();

    public Listings(StoryCards cards, SharedStore store, Executor builders, Clock clock, MeterRegistry meters) {
        this.cards = cards;
        this.store = store;
        // A source has one topic, so there is room for every list.
        this.lists = new RefreshingCache<>(
                SourceTable.MAX_SOURCES + Country.all().size(),
                key -> adopt(obtain(key)),
                list -> freshFor(list.cards().size()),
                builders,
                clock);
        this.clock = clock;
        this.rebuilds = meters.counter("podium.news.list.rebuilds");
        Gauge.builder(
                        "podium.news.list.age",
                        () -> topAge().map(age -> age.toMillis() / 1000.0).orElse(Double.NaN))
                .baseUnit("seconds")
                .register(meters);
    }

    public CompletableFuture<Ranked> get(ListingKey key) {
        return lists.get(key);
    }

    /** A long list costs more to build, so it lasts longer: up to 10 s. */
    private static Duration freshFor(int stories) {
        return Duration.ofMillis(Math.max(RefreshingCache.FRESH.toMillis(), 10L * stories));
    }

    /** Empty until the list of all stories has been built. */
    public Optional<Duration> topAge() {
        return lists.peek(ListingKey.TOP).map(list -> Duration.ofMillis(clock.millis() - list.atMillis()));
    }

    private Listing obtain(ListingKey key) {
        Optional<Listing> shared = Optional.empty();
        try {
            for (shared = read(key); shared.filter(this::isFresh).isEmpty(); shared = read(key)) {
                // The claim is to replace this version. If its holder dies, it lapses and another instance takes it.
                long replaced = shared.map(Listing::getBuiltMillis).orElse(0L);
                if (store.claim("feed:" + key + ":claim:" + replaced, CLAIM)) {
                    break;
                }
                LockSupport.parkNanos(CLAIM_POLL.toNanos());
            }
        } catch (SharedStore.DownException e) {
            return rebuild(key);
        }
        try {
            return shared.filter(this::isFresh).orElseGet(() -> rebuild(key));
        } catch (DataAccessException e) {
            return shared.orElseThrow(() -> e);
        }
    }

    private boolean isFresh(Listing listing) {
        return Math.abs(clock.millis() - listing.getBuiltMillis())
                < freshFor(listing.getCardsCount()).toMillis();
    }

    private Optional<Listing> read(ListingKey key) {
        Optional<byte[]> stored = store.get("feed:" + key);
        try {
            return stored.isEmpty() ? Optional.empty() : Optional.of(Listing.parseFrom(stored.get()));
        } catch (InvalidProtocolBufferException e) {
            return Optional.empty();
        }
    }

    private Listing rebuild(ListingKey key) {
        Listing listing = Listing.newBuilder()
                .setBuiltMillis(clock.millis())
                .addAllCards(cards.hottest(key.column(), key.value(), LENGTH))
                .build();
        rebuilds.increment();
        byte[] order = orderOf(listing);
        try {
            store.put(orderKey(versionOf(order)), order, ORDER_LIFETIME);
            store.put("feed:" + key, listing.toByteArray(), LIST_LIFETIME);
            return listing;
        } catch (SharedStore.DownException e) {
            return listing;
        }
    }

    private RefreshingCache.Dated<Ranked> adopt(Listing listing) {
        byte[] order = orderOf(listing);
        orders.put(versionOf(order), order);
        cards.remember(listing.getCardsList(), listing.getBuiltMillis());
        FeedOrder places = new FeedOrder(Ids.unpack(order));
        Map<Long, Card> byId = listing.getCardsList().stream().collect(toMap(Card::getId, card -> card));
        List<Optional<Card>> folded = places.gather(places.stories().stream()
                .map(id -> Optional.ofNullable(byId.get(id)))
                .toList());
        return new RefreshingCache.Dated<>(
                new Ranked(listing.getCardsList(), folded, versionOf(order), listing.getBuiltMillis()),
                listing.getBuiltMillis());
    }

    /** The order of a version, which may be another instance's. It blocks. */
    Optional<FeedOrder> order(long version) {
        return Optional.ofNullable(orders.getIfPresent(version))
                .or(() -> lists.peekAll()
                        .filter(list -> list.value().version() == version)
                        .findFirst()
                        .map(list -> orderOf(list.value().cards())))
                .or(() -> store.get(orderKey(version)))
                .map(packed -> new FeedOrder(Ids.unpack(packed)));
    }

    private static byte[] orderOf(Listing listing) {
        return orderOf(listing.getCardsList());
    }

    private static byte[] orderOf(List<Card> cards) {
        return Ids.pack(FeedOrder.folding(cards).places());
    }

    private static long versionOf(byte[] order) {
        return Hashing.xxh3_64().hashBytesToLong(order);
    }

    private static String orderKey(long version) {
        return "order:" + HexFormat.of().toHexDigits(version);
    }
}
