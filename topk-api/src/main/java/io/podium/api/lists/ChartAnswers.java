package io.podium.api.lists;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.podium.api.details.DetailsJson;
import io.podium.api.details.RecentDetails;
import io.podium.core.Country;
import io.podium.core.Window;
import io.podium.core.list.ListKey;
import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import io.podium.platform.web.CachedAnswer;
import io.podium.platform.web.Parameters;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.unit.DataSize;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/** Answers {@code /v1/top}, {@code /v1/countries} and {@code /v1/categories}. A version of a list is turned into JSON once for each length. */
public final class ChartAnswers {
    private static final int ENTRY_OVERHEAD_BYTES = 1024;

    record ListJson(
            String window,
            @Nullable String country,
            Map<String, String> filter,
            @Nullable Instant from,
            Instant to,
            @JsonProperty("generated_at") Instant generatedAt,
            List<PlaceJson> videos) {}

    record PlaceJson(
            int rank,
            String videoId,
            long views,
            @JsonUnwrapped @Nullable DetailsJson details) {}

    record CountriesJson(String window, Instant to, List<String> countries, Map<String, List<String>> regions) {}

    record CategoriesJson(String window, Instant to, List<String> categories, boolean truncated) {}

    private record AnswerKey(ListKey list, int length) {}

    private record DetailedAnswerKey(AnswerKey key, Instant to) {}

    /** The source is held weakly, or each small answer that nobody asks for again would keep a whole old list alive. */
    private record Rendered(WeakReference<TopKList> source, CachedAnswer answer) {}

    private final ListSources lists;
    private final ListQuery query;
    private final Cache<AnswerKey, Rendered> answers;
    private final RecentDetails details;
    private final AsyncCache<DetailedAnswerKey, CachedAnswer> detailedAnswers;

    public ChartAnswers(
            ListSources lists, ListQuery query, RecentDetails details, Duration refresh, DataSize cacheSize) {
        this.details = details;
        this.lists = lists;
        this.query = query;
        this.answers = Caffeine.newBuilder()
                .maximumWeight(cacheSize.toBytes())
                // Twice the plain length leaves room for the gzipped bytes, which are made on demand.
                .weigher((AnswerKey key, Rendered rendered) ->
                        ENTRY_OVERHEAD_BYTES + 2 * rendered.answer().length())
                .executor(Runnable::run)
                .build();
        // Details change apart from the list, so these answers are kept only for a moment.
        this.detailedAnswers = Caffeine.newBuilder()
                .maximumWeight(cacheSize.toBytes())
                .weigher((DetailedAnswerKey key, CachedAnswer answer) -> ENTRY_OVERHEAD_BYTES + 2 * answer.length())
                .expireAfterWrite(refresh)
                .executor(Runnable::run)
                .buildAsync();
    }

    public Mono<Void> top(HttpServerRequest request, HttpServerResponse response) {
        Parameters parameters = Parameters.of(request);
        ListKey key = query.read(parameters);
        int k = parameters.k();
        if (parameters.details()) {
            return lists.get(key, k)
                    .flatMap(list -> Mono.fromFuture(detailedAnswer(list, k), true))
                    .flatMap(answer -> answer.send(request, response));
        }
        return lists.get(key, k).flatMap(list -> answer(list, k).send(request, response));
    }

    public Mono<ServerResponse> countries(ServerRequest request) {
        Window window = new Parameters(request).window();
        Map<String, List<String>> regions = new LinkedHashMap<>();
        query.regions().forEach(region -> regions.put(region.name(), codes(region.countries())));
        return lists.world(window)
                .map(world -> new CountriesJson(window.label(), world.to(), codes(world.countriesWithViews()), regions))
                .flatMap(json -> CachedAnswer.json(json).response());
    }

    private static List<String> codes(List<Country> countries) {
        return countries.stream().sorted().map(Country::code).toList();
    }

    public Mono<ServerResponse> categories(ServerRequest request) {
        Window window = new Parameters(request).window();
        return lists.world(window)
                .map(world -> new CategoriesJson(
                        window.label(),
                        world.to(),
                        world.categoriesWithViews().labels(),
                        world.categoriesWithViews().truncated()))
                .flatMap(json -> CachedAnswer.json(json).response());
    }

    @SuppressWarnings("ReferenceEquality") // Each source keeps one object for each version.
    private CachedAnswer answer(TopKList list, int k) {
        AnswerKey key = new AnswerKey(list.key(), Math.min(k, list.ranking().size()));
        Rendered rendered = answers.getIfPresent(key);
        if (rendered == null || rendered.source().get() != list) {
            rendered =
                    new Rendered(new WeakReference<>(list), CachedAnswer.json(toJson(list, key.length(), List.of())));
            answers.put(key, rendered);
        }
        return rendered.answer();
    }

    private CompletableFuture<CachedAnswer> detailedAnswer(TopKList list, int k) {
        int length = Math.min(k, list.ranking().size());
        return detailedAnswers.get(
                new DetailedAnswerKey(new AnswerKey(list.key(), length), list.to()),
                (key, executor) -> details.get(IntStream.range(0, length)
                                .mapToObj(list.ranking()::video)
                                .toList())
                        .thenApply(found -> CachedAnswer.json(toJson(list, length, found))));
    }

    private static ListJson toJson(TopKList list, int length, List<DetailsJson> details) {
        Ranking ranking = list.ranking();
        Country country = list.key().country();
        return new ListJson(
                list.key().window().label(),
                country.isWorld() ? null : country.code(),
                list.key().filter().parameters(),
                list.from().orElse(null),
                list.to(),
                list.generatedAt().truncatedTo(ChronoUnit.MILLIS),
                IntStream.range(0, length)
                        .mapToObj(i -> new PlaceJson(
                                i + 1,
                                ranking.video(i).toString(),
                                ranking.views(i),
                                details.isEmpty() ? null : details.get(i)))
                        .toList());
    }
}
