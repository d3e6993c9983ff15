package io.podium.api.lists;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.podium.api.details.DetailsJson;
import io.podium.api.details.RecentDetails;
import io.podium.core.VideoId;
import io.podium.platform.web.CachedAnswer;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.util.unit.DataSize;
import reactor.core.publisher.Mono;

/** Ready-made answers. A version of a list or chart is turned into JSON once for each length, however many read it. */
public final class RenderedAnswers {
    private static final int ENTRY_OVERHEAD_BYTES = 1024;

    private record DetailedKey(Object key, Instant to) {}

    /** The source is held weakly, or each small answer that nobody asks for again would keep a whole old list alive. */
    private record Rendered(WeakReference<Object> source, CachedAnswer answer) {}

    private final Cache<Object, Rendered> answers;
    private final RecentDetails details;
    private final AsyncCache<DetailedKey, CachedAnswer> detailedAnswers;

    public RenderedAnswers(RecentDetails details, Duration refresh, DataSize cacheSize) {
        this.details = details;
        this.answers = Caffeine.newBuilder()
                .maximumWeight(cacheSize.toBytes())
                // Twice the plain length leaves room for the gzipped bytes, which are made on demand.
                .weigher((Object key, Rendered rendered) ->
                        ENTRY_OVERHEAD_BYTES + 2 * rendered.answer().length())
                .executor(Runnable::run)
                .build();
        // Details change apart from the list, so these answers are kept only for a moment.
        this.detailedAnswers = Caffeine.newBuilder()
                .maximumWeight(cacheSize.toBytes())
                .weigher((DetailedKey key, CachedAnswer answer) -> ENTRY_OVERHEAD_BYTES + 2 * answer.length())
                .expireAfterWrite(refresh)
                .executor(Runnable::run)
                .buildAsync();
    }

    /** The source must be the same object for as long as the answer is the same. */
    @SuppressWarnings("ReferenceEquality")
    public CachedAnswer plain(Object key, Object source, Supplier<Object> json) {
        Rendered rendered = answers.getIfPresent(key);
        if (rendered == null || rendered.source().get() != source) {
            rendered = new Rendered(new WeakReference<>(source), CachedAnswer.json(json.get()));
            answers.put(key, rendered);
        }
        return rendered.answer();
    }

    /** The function is given the details of the videos, in their order. */
    public Mono<CachedAnswer> detailed(
            Object key, Instant to, Supplier<List<VideoId>> videos, Function<List<DetailsJson>, Object> json) {
        return Mono.fromFuture(
                detailedAnswers.get(
                        new DetailedKey(key, to),
                        (same, executor) ->
                                details.get(videos.get()).thenApply(found -> CachedAnswer.json(json.apply(found)))),
                true);
    }
}
