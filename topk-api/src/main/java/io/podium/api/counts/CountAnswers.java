package io.podium.api.counts;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.podium.api.details.DetailsJson;
import io.podium.api.details.RecentDetails;
import io.podium.core.VideoId;
import io.podium.core.count.VideoCount;
import io.podium.platform.web.CachedAnswer;
import io.podium.platform.web.Parameters;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** Answers {@code /v1/videos/{id}/views} and {@code /v1/videos}. */
public final class CountAnswers {
    record CountJson(
            String videoId,
            long views,
            WindowsJson windows,
            Instant to,
            @JsonUnwrapped DetailsJson details) {
        static CountJson of(VideoCount count, DetailsJson details) {
            WindowsJson windows = new WindowsJson(count.hour(), count.day(), count.week(), count.month());
            return new CountJson(count.video().toString(), count.allTime(), windows, count.to(), details);
        }
    }

    record WindowsJson(
            @JsonProperty("1h") long hour,
            @JsonProperty("1d") long day,
            @JsonProperty("7d") long week,
            @JsonProperty("30d") long month) {}

    record CountsJson(List<CountJson> videos) {}

    private final RecentCounts counts;
    private final RecentDetails details;

    public CountAnswers(RecentCounts counts, RecentDetails details) {
        this.counts = counts;
        this.details = details;
    }

    public Mono<ServerResponse> one(ServerRequest request) {
        Parameters parameters = new Parameters(request);
        return Mono.fromFuture(counts.get(List.of(Parameters.videoInPath(request, 1)), parameters.country()), true)
                .flatMap(found -> CachedAnswer.json(CountJson.of(found.get(0), DetailsJson.NONE))
                        .response());
    }

    public Mono<ServerResponse> many(ServerRequest request) {
        Parameters parameters = new Parameters(request);
        List<VideoId> videos = parameters.videos();
        return Mono.fromFuture(
                        counts.get(videos, parameters.country()).thenCombine(details.get(videos), CountAnswers::pair),
                        true)
                .flatMap(found -> CachedAnswer.json(found).response());
    }

    private static CountsJson pair(List<VideoCount> counts, List<DetailsJson> details) {
        return new CountsJson(IntStream.range(0, counts.size())
                .mapToObj(i -> CountJson.of(counts.get(i), details.get(i)))
                .toList());
    }
}
