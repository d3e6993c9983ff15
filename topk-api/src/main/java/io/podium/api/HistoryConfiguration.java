package io.podium.api;

import io.micrometer.core.instrument.MeterRegistry;
import io.podium.api.history.ChartZone;
import io.podium.api.history.CounterAnswers;
import io.podium.api.history.PeriodAnswers;
import io.podium.api.history.SeriesAnswers;
import io.podium.api.lists.ListQuery;
import io.podium.api.lists.OnDemand;
import io.podium.api.lists.RenderedAnswers;
import io.podium.core.proto.QueriesProto.Answer;
import io.podium.core.proto.QueriesProto.Query;
import io.podium.platform.counts.CounterLink;
import io.podium.platform.web.DirectRoute;
import io.podium.platform.web.Routes;
import java.time.Clock;
import java.util.function.Function;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.ServerResponse;

/** The routes of the past and of trending. */
@Configuration(proxyBeanMethods = false)
class HistoryConfiguration {
    private final Function<String, OnDemand<Query, Answer>> answersOf;
    private final ChartZone zone;
    private final Clock clock;

    HistoryConfiguration(CounterLink link, ApiSettings settings, Clock clock, MeterRegistry meters) {
        this.answersOf = noun -> new OnDemand<>(
                new CounterAnswers(link.counter(), noun),
                settings.refresh(),
                settings.answerCacheSize(),
                clock,
                meters);
        this.zone = new ChartZone(answersOf.apply("zone"));
        this.clock = clock;
    }

    @Bean
    PeriodAnswers periodAnswers(ListQuery query, RenderedAnswers rendered) {
        return new PeriodAnswers(answersOf.apply("chart"), zone, query, rendered, clock);
    }

    @Bean
    DirectRoute periodRoute(PeriodAnswers answers) {
        return DirectRoute.read("/v1/charts/{period}", answers::period);
    }

    @Bean
    DirectRoute trendingRoute(PeriodAnswers answers) {
        return DirectRoute.read("/v1/trending", answers::trending);
    }

    @Bean
    RouterFunction<ServerResponse> seriesRoutes() {
        SeriesAnswers answers = new SeriesAnswers(answersOf.apply("history"), zone, clock);
        return Routes.read(
                        "/v1/videos/{id}/history",
                        request -> answers.history(SeriesAnswers.Subject.ofVideo(request), request))
                .and(Routes.read(
                        "/v1/videos/{id}/countries",
                        request -> answers.countries(SeriesAnswers.Subject.ofVideo(request), request)))
                .and(Routes.read(
                        "/v1/channels/{id}/views",
                        request -> answers.views(SeriesAnswers.Subject.ofChannel(request), request)))
                .and(Routes.read(
                        "/v1/channels/{id}/history",
                        request -> answers.history(SeriesAnswers.Subject.ofChannel(request), request)))
                .and(Routes.read(
                        "/v1/channels/{id}/countries",
                        request -> answers.countries(SeriesAnswers.Subject.ofChannel(request), request)));
    }
}
