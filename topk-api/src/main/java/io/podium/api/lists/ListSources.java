package io.podium.api.lists;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.podium.core.Country;
import io.podium.core.Window;
import io.podium.core.list.Categories;
import io.podium.core.list.ListKey;
import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import io.podium.core.list.WantedList;
import io.podium.platform.web.Problem;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import reactor.core.publisher.Mono;

/**
 * Knows where each list comes from. The unfiltered lists and each category's for the world are in the store; any other is
 * asked of the counter.
 */
public final class ListSources {
    private static final int MAX_CATEGORIES_SERVED = 16 * Categories.MAX_KEPT;

    private final LatestLists stored;
    private final OnDemand<WantedList, TopKList> requested;
    private final Clock clock;
    /** A category's list changes its source when it gains its first view or loses its last, and {@code to} must not go back. */
    private final Cache<ListKey, TopKList> servedCategories = Caffeine.newBuilder()
            .maximumSize(MAX_CATEGORIES_SERVED)
            .expireAfterWrite(Duration.ofMinutes(1))
            .executor(Runnable::run)
            .build();

    public ListSources(LatestLists stored, OnDemand<WantedList, TopKList> requested, Clock clock) {
        this.stored = stored;
        this.requested = requested;
        this.clock = clock;
    }

    /** The list, with at least its first {@code k} videos; a 503 {@link Problem} if there is none to serve. */
    Mono<TopKList> get(ListKey key, int k) {
        if (key.filter().isNone()) {
            return stored.get(key);
        }
        if (!key.equals(ListKey.ofCategory(key.window(), key.filter().category()))) {
            return requested.get(WantedList.of(key, k));
        }
        return world(key.window()).flatMap(world -> ofCategory(key, k, world));
    }

    Mono<TopKList> world(Window window) {
        return stored.get(new ListKey(window, Country.WORLD));
    }

    /** The world's list names the categories that have views, so one that it leaves out is known to be empty. */
    private Mono<TopKList> ofCategory(ListKey key, int k, TopKList world) {
        Categories withViews = world.categoriesWithViews();
        if (withViews.contains(key.filter().category())) {
            // A new category is named a moment before its list is stored, and its counter may fail in that moment.
            return stored.get(key)
                    .onErrorResume(Problem.class, missing -> requested.get(WantedList.of(key, TopKList.MAX_K)))
                    .onErrorResume(
                            Problem.class,
                            failure -> Mono.justOrEmpty(servedCategories.getIfPresent(key))
                                    .switchIfEmpty(Mono.error(failure)))
                    .map(this::latest);
        }
        return withViews.truncated()
                ? requested.get(WantedList.of(key, k))
                : Mono.just(latest(new TopKList(key, world.to(), world.generatedAt(), Ranking.EMPTY, List.of())));
    }

    private TopKList latest(TopKList list) {
        return servedCategories
                .asMap()
                .merge(list.key(), list, (held, offered) -> offered.orHeld(held, clock.instant()));
    }
}
