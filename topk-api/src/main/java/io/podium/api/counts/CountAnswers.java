package io.podium.api.counts;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.podium.api.http.Answer;
import io.podium.api.http.Parameters;
import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.count.VideoCount;
import java.time.Instant;
import java.util.List;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** Answers {@code /v1/videos/{id}/views} and {@code /v1/videos}. */
public final class CountAnswers {
    record CountJson(String videoId, long views, WindowsJson windows, Instant to) {
        static CountJson of(VideoCount count) {
            WindowsJson windows = new WindowsJson(count.hour(), count.day(), count.month());
            return new CountJson(count.video().toString(), count.allTime(), windows, count.to());
        }
    }

    record WindowsJson(
            @JsonProperty("1h") long hour,
            @JsonProperty("1d") long day,
            @JsonProperty("30d") long month) {}

    record CountsJson(List<CountJson> videos) {}

    private final RecentCounts counts;

    public CountAnswers(RecentCounts counts) {
        this.counts = counts;
    }

    public Mono<ServerResponse> one(ServerRequest request) {
        Parameters parameters = new Parameters(request);
        return find(List.of(parameters.videoInPath()), parameters.country())
                .flatMap(found -> Answer.json(found.get(0)).response());
    }

    public Mono<ServerResponse> many(ServerRequest request) {
        Parameters parameters = new Parameters(request);
        return find(parameters.videos(), parameters.country())
                .flatMap(found -> Answer.json(new CountsJson(found)).response());
    }

    private Mono<List<CountJson>> find(List<VideoId> videos, Country country) {
        return Mono.fromFuture(counts.get(videos, country), true)
                .map(found -> found.stream().map(CountJson::of).toList());
    }
}
