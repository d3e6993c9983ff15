package io.podium.api.history;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.podium.api.details.DetailsJson;
import io.podium.api.lists.ListQuery;
import io.podium.api.lists.OnDemand;
import io.podium.api.lists.RenderedAnswers;
import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.core.list.ListKey;
import io.podium.core.list.Ranking;
import io.podium.core.list.TrendScore;
import io.podium.core.proto.QueriesProto.Answer;
import io.podium.core.proto.QueriesProto.ChartSpec;
import io.podium.core.proto.QueriesProto.ChartsQuestion;
import io.podium.core.proto.QueriesProto.Query;
import io.podium.core.proto.QueriesProto.RankedChart;
import io.podium.core.time.ChartPeriod;
import io.podium.core.time.ZoneDays;
import io.podium.platform.web.CachedAnswer;
import io.podium.platform.web.Parameters;
import io.podium.platform.web.Problem;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/** Answers {@code /v1/charts/{period}} and {@code /v1/trending}. */
public record PeriodAnswers(
        OnDemand<Query, Answer> charts, ChartZone zone, ListQuery query, RenderedAnswers rendered, Clock clock) {

    record PeriodJson(
            String period,
            String zone,
            @Nullable String previous,
            @Nullable String next,
            @Nullable String country,
            Map<String, String> filter,
            Instant from,
            Instant until,
            Instant to,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Instant completeSince,

            List<PeriodPlaceJson> videos) {}

    record PeriodPlaceJson(
            int rank,
            String videoId,
            long views,
            @Nullable Integer previousRank,
            @JsonUnwrapped @Nullable DetailsJson details) {}

    record TrendingJson(
            @Nullable String country,
            Map<String, String> filter,
            Instant from,
            Instant to,
            List<TrendingPlaceJson> videos) {}

    record TrendingPlaceJson(
            int rank,
            String videoId,
            long views,
            double expected,
            double score,
            @JsonUnwrapped @Nullable DetailsJson details) {}

    private record RenderKey(Query question, int length) {}

    private interface Layout {
        Object json(List<Ranking.Entry> entries, IntFunction<@Nullable DetailsJson> details);
    }

    public Mono<Void> period(HttpServerRequest request, HttpServerResponse response) {
        Parameters parameters = Parameters.of(request);
        ListKey key = query.readWithoutWindow(parameters, "A chart's span is the period in its path.");
        int k = parameters.k();
        boolean details = parameters.details();
        String path = request.fullPath();
        String name = path.substring(path.lastIndexOf('/') + 1);
        // A wrong name is refused even while the counter is away.
        parse(name, LocalDate.now(clock));
        return zone.get()
                .flatMap(days -> {
                    ChartPeriod period = parse(name, LocalDate.ofEpochDay(days.dayOf(clock.millis())));
                    Query question = question(specOf(key, period), specOf(key, period.plus(-1)));
                    return charts.get(question)
                            .flatMap(answer -> render(
                                    question,
                                    answer,
                                    k,
                                    details,
                                    (entries, found) -> toJson(period, days, key, answer, entries, found)));
                })
                .flatMap(answer -> answer.send(request, response));
    }

    private static ChartPeriod parse(String name, LocalDate today) {
        return ChartPeriod.parse(name, today).orElseThrow(() -> Problem.badRequest(ChartPeriod.RULE + "."));
    }

    public Mono<Void> trending(HttpServerRequest request, HttpServerResponse response) {
        Parameters parameters = Parameters.of(request);
        ListKey key =
                query.readWithoutWindow(parameters, "Trending always holds the last hour against the day before it.");
        int k = parameters.k();
        boolean details = parameters.details();
        Query question = question(specOf(key).setTrending(true));
        return charts.get(question)
                .flatMap(answer ->
                        render(question, answer, k, details, (entries, found) -> toJson(key, answer, entries, found)))
                .flatMap(answer -> answer.send(request, response));
    }

    private static ChartSpec.Builder specOf(ListKey key) {
        return ChartSpec.newBuilder()
                .setCountry(key.country().number())
                .setFilter(key.filter().toProto());
    }

    private static ChartSpec.Builder specOf(ListKey key, ChartPeriod period) {
        return specOf(key).setFirstDay(period.firstDay()).setEndDay(period.endDay());
    }

    private static Query question(ChartSpec.Builder... specs) {
        ChartsQuestion.Builder question = ChartsQuestion.newBuilder();
        Arrays.stream(specs).forEach(question::addCharts);
        return Query.newBuilder().setCharts(question).build();
    }

    private Mono<CachedAnswer> render(Query question, Answer answer, int k, boolean details, Layout layout) {
        int length = Math.min(k, answer.getCharts(0).getRanking().getViewsCount());
        RenderKey key = new RenderKey(question, length);
        Supplier<List<Ranking.Entry>> entries =
                () -> entriesOf(answer.getCharts(0)).subList(0, length);
        return details
                ? rendered.detailed(
                        key,
                        Instant.ofEpochMilli(answer.getToMillis()),
                        () -> entries.get().stream().map(Ranking.Entry::video).toList(),
                        found -> layout.json(entries.get(), found::get))
                : Mono.just(rendered.plain(key, answer, () -> layout.json(entries.get(), place -> null)));
    }

    private static List<Ranking.Entry> entriesOf(RankedChart chart) {
        return Ranking.fromProto(chart.getRanking()).entries();
    }

    private static PeriodJson toJson(
            ChartPeriod period,
            ZoneDays days,
            ListKey key,
            Answer answer,
            List<Ranking.Entry> entries,
            IntFunction<@Nullable DetailsJson> details) {
        Map<VideoId, Integer> previousRanks = new HashMap<>();
        entriesOf(answer.getCharts(1)).forEach(entry -> previousRanks.put(entry.video(), previousRanks.size() + 1));
        long untilMillis = days.startMillis(period.endDay());
        int completeSince = CounterAnswers.completeSince(answer.getCoverage()).orElse(Integer.MIN_VALUE);
        return new PeriodJson(
                period.toString(),
                days.zone().getId(),
                period.firstDay() > 0 ? period.plus(-1).toString() : null,
                untilMillis <= answer.getToMillis() ? period.plus(1).toString() : null,
                codeOf(key),
                key.filter().parameters(),
                Instant.ofEpochMilli(days.startMillis(period.firstDay())),
                Instant.ofEpochMilli(untilMillis),
                Instant.ofEpochMilli(answer.getToMillis()),
                completeSince > period.firstDay() ? Instant.ofEpochMilli(days.startMillis(completeSince)) : null,
                IntStream.range(0, entries.size())
                        .mapToObj(i -> new PeriodPlaceJson(
                                i + 1,
                                entries.get(i).video().toString(),
                                entries.get(i).views(),
                                previousRanks.get(entries.get(i).video()),
                                details.apply(i)))
                        .toList());
    }

    private static TrendingJson toJson(
            ListKey key, Answer answer, List<Ranking.Entry> entries, IntFunction<@Nullable DetailsJson> details) {
        RankedChart chart = answer.getCharts(0);
        return new TrendingJson(
                codeOf(key),
                key.filter().parameters(),
                Instant.ofEpochMilli(Window.HOUR.fromMillis(answer.getToMillis())),
                Instant.ofEpochMilli(answer.getToMillis()),
                IntStream.range(0, entries.size())
                        .mapToObj(i -> new TrendingPlaceJson(
                                i + 1,
                                entries.get(i).video().toString(),
                                chart.getHourViews(i),
                                Math.round(1000 * TrendScore.expected(chart.getHourViews(i), chart.getDayViews(i)))
                                        / 1000.0,
                                entries.get(i).views() / 1000.0,
                                details.apply(i)))
                        .toList());
    }

    private static @Nullable String codeOf(ListKey key) {
        return key.country().isWorld() ? null : key.country().code();
    }
}
