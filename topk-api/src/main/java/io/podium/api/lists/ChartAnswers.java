package io.podium.api.lists;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.podium.api.details.DetailsJson;
import io.podium.core.Country;
import io.podium.core.Window;
import io.podium.core.list.ListKey;
import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import io.podium.platform.web.CachedAnswer;
import io.podium.platform.web.Parameters;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/** Answers {@code /v1/top}, {@code /v1/countries} and {@code /v1/categories}.  */
public final class ChartAnswers {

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

    private final ListSources lists;
    private final ListQuery query;
    private final RenderedAnswers rendered;

    public ChartAnswers(ListSources lists, ListQuery query, RenderedAnswers rendered) {
        this.lists = lists;
        this.query = query;
        this.rendered = rendered;
    }

    public Mono<Void> top(HttpServerRequest request, HttpServerResponse response) {
        Parameters parameters = Parameters.of(request);
        ListKey key = query.read(parameters);
        int k = parameters.k();
        if (parameters.details()) {
            return lists.get(key, k)
                    .flatMap(list -> detailedAnswer(list, k))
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

    private CachedAnswer answer(TopKList list, int k) {
        int length = Math.min(k, list.ranking().size());
        return rendered.plain(new AnswerKey(list.key(), length), list, () -> toJson(list, length, List.of()));
    }

    private Mono<CachedAnswer> detailedAnswer(TopKList list, int k) {
        int length = Math.min(k, list.ranking().size());
        return rendered.detailed(
                new AnswerKey(list.key(), length),
                list.to(),
                () -> IntStream.range(0, length).mapToObj(list.ranking()::video).toList(),
                found -> toJson(list, length, found));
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
