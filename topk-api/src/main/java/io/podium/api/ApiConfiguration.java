package io.podium.api;

import io.micrometer.core.instrument.MeterRegistry;
import io.podium.api.admin.AdminAnswers;
import io.podium.api.admin.KnownViews;
import io.podium.api.counts.CountAnswers;
import io.podium.api.counts.RecentCounts;
import io.podium.api.details.RecentDetails;
import io.podium.api.lists.ChartAnswers;
import io.podium.api.lists.LatestLists;
import io.podium.api.lists.ListQuery;
import io.podium.api.lists.ListSources;
import io.podium.api.lists.ListSweeper;
import io.podium.api.lists.OnDemand;
import io.podium.api.lists.RenderedAnswers;
import io.podium.api.lists.RequestedLists;
import io.podium.api.page.PageConfiguration;
import io.podium.api.status.StatusAnswers;
import io.podium.core.count.VideoCounts;
import io.podium.core.list.ListStore;
import io.podium.platform.admin.AdminReadsConfiguration;
import io.podium.platform.config.PlatformConfiguration;
import io.podium.platform.counts.CounterLink;
import io.podium.platform.lists.ListStoreConfiguration;
import io.podium.platform.web.AdminSettings;
import io.podium.platform.web.DirectRoute;
import java.io.IOException;
import java.time.Clock;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.ReactiveHealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.PropertySource;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** The read API. It asks the counter in its own context if there is one, and otherwise the one that the settings name. */
@Configuration(proxyBeanMethods = false)
@Import({
    PlatformConfiguration.class,
    ListStoreConfiguration.class,
    PageConfiguration.class,
    HistoryConfiguration.class,
    AdminReadsConfiguration.class
})
@EnableConfigurationProperties({ApiSettings.class, RegionSettings.class})
@PropertySource("classpath:io/podium/api/defaults.properties")
public class ApiConfiguration {

    @Bean
    RecentDetails recentDetails(CounterLink link, ApiSettings settings, MeterRegistry meters) {
        return new RecentDetails(link.counter(), settings.refresh(), settings.answerCacheSize(), meters);
    }

    @Bean
    LatestLists latestLists(ListStore store, ApiSettings settings, Clock clock, MeterRegistry meters) {
        return new LatestLists(store, settings.refresh(), clock, meters);
    }

    @Bean
    ListSweeper listSweeper(LatestLists lists, ApiSettings settings) {
        return new ListSweeper(lists, settings.refresh());
    }

    @Bean
    ListSources listSources(
            LatestLists stored, CounterLink link, ApiSettings settings, Clock clock, MeterRegistry meters) {
        return new ListSources(
                stored,
                new OnDemand<>(
                        new RequestedLists(link.counter()),
                        settings.refresh(),
                        settings.answerCacheSize(),
                        clock,
                        meters),
                clock);
    }

    @Bean
    ListQuery listQuery(RegionSettings regions) {
        return new ListQuery(regions.byName());
    }

    @Bean
    RenderedAnswers renderedAnswers(RecentDetails details, ApiSettings settings) {
        return new RenderedAnswers(details, settings.refresh(), settings.answerCacheSize());
    }

    @Bean
    ChartAnswers chartAnswers(ListSources lists, ListQuery query, RenderedAnswers rendered) {
        return new ChartAnswers(lists, query, rendered);
    }

    @Bean
    DirectRoute topRoute(ChartAnswers answers) {
        return DirectRoute.read("/v1/top", answers::top);
    }

    @Bean
    DirectRoute topAliasRoute(ChartAnswers answers) {
        return DirectRoute.read("/views/top", answers::top);
    }

    @Bean
    RouterFunction<ServerResponse> readRoutes(
            ChartAnswers answers,
            LatestLists lists,
            CounterLink link,
            RecentDetails details,
            AdminSettings admin,
            ApiSettings settings,
            Clock clock,
            MeterRegistry meters,
            @Value("${podium.news.enabled:false}") boolean withNews)
            throws IOException {
        VideoCounts counter = link.counter();
        return ReadRoutes.of(
                        answers,
                        new CountAnswers(
                                new RecentCounts(counter, settings.refresh(), settings.countCacheEntries(), meters),
                                details),
                        new StatusAnswers(lists, counter, settings.refresh(), settings.maxLag(), clock),
                        withNews)
                .and(ReadRoutes.admin(new AdminAnswers(counter, clock), new KnownViews(counter), admin));
    }

    /** Stays up through an outage of Redis, so that the instances that hold lists go on getting requests. */
    @Bean
    ReactiveHealthIndicator listsHealthIndicator(LatestLists lists) {
        return () -> Mono.fromSupplier(() -> lists.holdsEveryWindow()
                ? Health.up().build()
                : Health.down()
                        .withDetail("reason", "The list store has not yet given a list for every window")
                        .build());
    }
}
