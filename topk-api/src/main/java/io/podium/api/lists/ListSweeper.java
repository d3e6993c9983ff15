package io.podium.api.lists;

import io.podium.core.Country;
import io.podium.core.Window;
import io.podium.core.list.Categories;
import io.podium.core.list.ListKey;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;

/**
 * Reads the lists that nobody asks for, so that this instance has a recent copy of every one when Redis fails. Each round
 * takes the world's lists, which health and metrics report on, and a thirtieth of the countries' and the categories'.
 */
public final class ListSweeper implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ListSweeper.class);
    private static final int ROUNDS_PER_SWEEP = 30;

    private final LatestLists lists;
    private final Disposable rounds;

    public ListSweeper(LatestLists lists, Duration period) {
        this.lists = lists;
        this.rounds = Flux.interval(Duration.ZERO, period)
                .subscribe(this::sweep, failure -> LOG.error("Lists are now read only when asked for", failure));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // How a read ended is kept with its list.
    private void sweep(long round) {
        for (Window window : Window.EVERY) {
            ListKey world = new ListKey(window, Country.WORLD);
            // While the store has no lists, asking for the world's is enough.
            LatestList.State state = lists.of(world).state();
            lists.refresh(world);
            if (state.lastRead() == StoreRead.FOUND && state.list() != null) {
                sweep(round, window, state.list().categoriesWithViews());
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void sweep(long round, Window window, Categories categories) {
        lists.retain(window, categories);
        List<ListKey> keys = Stream.concat(
                        Country.all().stream().skip(1).map(country -> new ListKey(window, country)),
                        categories.labels().stream().map(category -> ListKey.ofCategory(window, category)))
                .toList();
        for (int i = 0; i < keys.size(); i++) {
            if (lists.of(keys.get(i)).state().list() == null || i % ROUNDS_PER_SWEEP == round % ROUNDS_PER_SWEEP) {
                lists.refresh(keys.get(i));
            }
        }
    }

    @Override
    public void close() {
        rounds.dispose();
    }
}
