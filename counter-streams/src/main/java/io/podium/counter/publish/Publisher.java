package io.podium.counter.publish;

import io.podium.core.Window;
import io.podium.core.list.Categories;
import io.podium.core.list.ListKey;
import io.podium.core.list.ListStore;
import io.podium.core.list.TopKList;
import io.podium.counter.merge.ListSink;
import io.podium.counter.model.CounterMetrics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * Writes the newest version of each list to the store, on its own thread, so a slow store never stalls counting.
 *
 * <p>It keeps one version per list, so its memory is bounded however long the store is away. Lists that no round has
 * renewed are written again regularly: that refills an emptied store even while the pipeline stands still.
 */
public final class Publisher implements ListSink, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Publisher.class);
    private static final int MAX_IN_FLIGHT = 32;

    private final ListStore store;
    private final CounterMetrics metrics;
    private final Map<ListKey, TopKList> newest = new ConcurrentHashMap<>();
    private final Map<Window, Categories> namedCategories = new ConcurrentHashMap<>();
    private final Set<ListKey> unwritten = ConcurrentHashMap.newKeySet();
    private final Set<ListKey> writtenLately = ConcurrentHashMap.newKeySet();
    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(
            1, new CustomizableThreadFactory("podium-publisher-"), new ThreadPoolExecutor.DiscardPolicy());
    private volatile boolean failing;

    @SuppressWarnings("FutureReturnValueIgnored") // Neither task throws.
    public Publisher(ListStore store, CounterMetrics metrics, Duration rewriteInterval) {
        this.store = store;
        this.metrics = metrics;
        long millis = rewriteInterval.toMillis();
        thread.scheduleWithFixedDelay(this::markQuietLists, millis, millis, TimeUnit.MILLISECONDS);
        thread.scheduleWithFixedDelay(this::write, millis / 10, millis / 10, TimeUnit.MILLISECONDS);
    }

    @Override
    public void accept(List<TopKList> lists) {
        for (TopKList list : lists) {
            if (list.key().country().isWorld() && list.key().filter().isNone()) {
                forgetOtherCategories(list);
            }
            TopKList held = newest.get(list.key());
            if (held == null || !canStandFor(held, list)) {
                newest.put(list.key(), list);
                unwritten.add(list.key());
            }
        }
        if (!failing) {
            thread.execute(this::write);
        }
    }

    /** The world's lists are always renewed, because their {@code to} is how readers and alerts see the lag. */
    @SuppressWarnings(
            "ReferenceEquality") // The merge keeps a ranking that has not changed, and comparing would sort them.
    private boolean canStandFor(TopKList held, TopKList list) {
        return !list.key().country().isWorld()
                && list.to().isAfter(held.to())
                && list.to().isBefore(held.to().plus(store.renewalInterval()))
                && list.ranking() == held.ranking();
    }

    /** Nobody reads the list of a category that the world's list no longer names. */
    private void forgetOtherCategories(TopKList world) {
        Categories named = world.categoriesWithViews();
        Categories before = namedCategories.put(world.key().window(), named);
        if (before != null && !before.equals(named)) {
            before.labels().stream()
                    .filter(category -> !named.contains(category))
                    .forEach(category ->
                            newest.remove(ListKey.ofCategory(world.key().window(), category)));
        }
    }

    @Override
    public void release(Window window) {
        newest.keySet().removeIf(key -> key.window() == window);
    }

    private void markQuietLists() {
        newest.keySet().stream().filter(key -> !writtenLately.contains(key)).forEach(unwritten::add);
        writtenLately.clear();
    }

    /** Goes on past a failure, because in a cluster the other lists are on other nodes. */
    private void write() {
        List<ListKey> keys = new ArrayList<>(unwritten);
        boolean failed = false;
        for (int from = 0; from < keys.size() && !thread.isShutdown(); from += MAX_IN_FLIGHT) {
            try {
                CompletableFuture.allOf(keys.subList(from, Math.min(keys.size(), from + MAX_IN_FLIGHT)).stream()
                                .map(this::write)
                                .toArray(CompletableFuture<?>[]::new))
                        .join();
            } catch (CompletionException e) {
                if (!failing && !failed) {
                    LOG.warn("Cannot write lists, and will keep trying: {}", String.valueOf(e.getCause()));
                }
                failed = true;
            }
        }
        if (failing && !failed) {
            LOG.info("Lists are being written again");
        }
        failing = failed;
    }

    private CompletableFuture<Void> write(ListKey key) {
        unwritten.remove(key);
        TopKList list = newest.get(key);
        if (list == null) {
            return CompletableFuture.completedFuture(null);
        }
        return CompletableFuture.completedFuture(list).thenCompose(store::put).whenComplete((done, failure) -> {
            metrics.listWritten(failure == null);
            (failure == null ? writtenLately : unwritten).add(key);
        });
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
