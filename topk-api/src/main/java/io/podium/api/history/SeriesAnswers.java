package io.podium.api.history;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.protobuf.ByteString;
import io.podium.api.lists.OnDemand;
import io.podium.core.Country;
import io.podium.core.Window;
import io.podium.core.proto.QueriesProto.Answer;
import io.podium.core.proto.QueriesProto.Query;
import io.podium.core.proto.QueriesProto.SeriesQuestion;
import io.podium.platform.web.CachedAnswer;
import io.podium.platform.web.Parameters;
import io.podium.platform.web.Problem;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** Answers {@code /history} and {@code /countries} of a video or a channel, and a channel's {@code /views}. */
public record SeriesAnswers(OnDemand<Query, Answer> series, ChartZone zone, Clock clock) {
    /** A reader who sends one of these to the wrong route believes that it shapes the answer. */
    private static final Set<String> SHAPING = Set.of("window", "step", "from", "to", "country", "region");

    /** Whose views an answer holds. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Subject(
            @Nullable String videoId, @Nullable String channel) {
        public static Subject ofVideo(ServerRequest request) {
            return new Subject(Parameters.videoInPath(request, 1).toString(), null);
        }

        public static Subject ofChannel(ServerRequest request) {
            return new Subject(null, Parameters.videoInPath(request, 1).toString());
        }

        SeriesQuestion.Builder question(SeriesQuestion.Split split) {
            SeriesQuestion.Builder question = SeriesQuestion.newBuilder().setSplit(split);
            return channel != null
                    ? question.setChannel(channel)
                    : question.setVideoId(ByteString.copyFromUtf8(Objects.requireNonNull(videoId)));
        }
    }

    record HistoryJson(
            @JsonUnwrapped Subject subject,
            String step,
            @Nullable String country,
            String zone,
            Instant to,
            List<PointJson> points) {}

    record PointJson(Instant at, @Nullable Long views) {}

    record ByCountryJson(@JsonUnwrapped Subject subject, String window, Instant to, List<CountryJson> countries) {}

    record CountryJson(@Nullable String country, long views) {}

    record ChannelViewsJson(@JsonUnwrapped Subject subject, long views, Map<String, Long> windows, Instant to) {}

    public Mono<ServerResponse> history(Subject subject, ServerRequest request) {
        Parameters parameters = taking(request, "step", "from", "to", "country");
        Country country = parameters.country();
        return zone.get().flatMap(days -> {
            HistorySpan span = HistorySpan.read(parameters, days, clock.millis());
            return respond(
                    subject.question(span.step())
                            .setStart(span.start())
                            .setEnd(span.end())
                            .setCountry(country.number()),
                    (answer, views) -> new HistoryJson(
                            subject,
                            span.step().name().toLowerCase(Locale.ROOT),
                            country.isWorld() ? null : country.code(),
                            days.zone().getId(),
                            toOf(answer),
                            IntStream.range(0, span.points())
                                    .mapToObj(point -> new PointJson(
                                            span.at(point),
                                            span.isUnknown(point, views.applyAsLong(point), answer)
                                                    ? null
                                                    : views.applyAsLong(point)))
                                    .toList()));
        });
    }

    public Mono<ServerResponse> countries(Subject subject, ServerRequest request) {
        Window window = taking(request, "window").window();
        return respond(subject.question(SeriesQuestion.Split.COUNTRY_AND_WINDOW), (answer, views) -> {
            List<CountryJson> countries = new ArrayList<>();
            Country.all().stream()
                    .filter(country -> !country.isWorld())
                    .forEach(country ->
                            countries.add(new CountryJson(country.code(), views.applyAsLong(key(country, window)))));
            long known = countries.stream().mapToLong(CountryJson::views).sum();
            countries.add(new CountryJson(null, views.applyAsLong(key(Country.WORLD, window)) - known));
            return new ByCountryJson(
                    subject,
                    window.label(),
                    toOf(answer),
                    countries.stream()
                            .filter(country -> country.views() > 0)
                            .sorted(Comparator.comparingLong(CountryJson::views).reversed())
                            .toList());
        });
    }

    public Mono<ServerResponse> views(Subject subject, ServerRequest request) {
        Country country = taking(request, "country").country();
        return respond(subject.question(SeriesQuestion.Split.COUNTRY_AND_WINDOW), (answer, views) -> {
            Map<String, Long> windows = new LinkedHashMap<>();
            Window.EVERY.stream()
                    .filter(window -> window != Window.ALL)
                    .forEach(window -> windows.put(window.label(), views.applyAsLong(key(country, window))));
            return new ChannelViewsJson(subject, views.applyAsLong(key(country, Window.ALL)), windows, toOf(answer));
        });
    }

    private static Parameters taking(ServerRequest request, String... names) {
        Parameters parameters = new Parameters(request);
        for (String name : parameters.byName().keySet()) {
            String plain = name.toLowerCase(Locale.ROOT);
            if (SHAPING.contains(plain) && !List.of(names).contains(name)) {
                throw Problem.badRequest(
                        "There is no parameter " + name + " here. This route takes " + String.join(", ", names) + ".");
            }
        }
        return parameters;
    }

    private static int key(Country country, Window window) {
        return country.number() * Window.COUNT + window.number();
    }

    private static Instant toOf(Answer answer) {
        return Instant.ofEpochMilli(answer.getToMillis());
    }

    /** @param json is given the answer, and its views by key */
    private Mono<ServerResponse> respond(
            SeriesQuestion.Builder question, BiFunction<Answer, IntToLongFunction, Object> json) {
        return series.get(Query.newBuilder().setSeries(question).build()).flatMap(answer -> {
            Map<Integer, Long> views = new HashMap<>();
            IntStream.range(0, answer.getSeries().getKeysCount())
                    .forEach(i -> views.put(
                            answer.getSeries().getKeys(i), answer.getSeries().getViews(i)));
            return CachedAnswer.json(json.apply(answer, key -> views.getOrDefault(key, 0L)))
                    .response();
        });
    }
}
