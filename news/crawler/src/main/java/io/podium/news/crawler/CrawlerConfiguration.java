package io.podium.news.crawler;

import io.micrometer.core.instrument.MeterRegistry;
import io.podium.news.common.NewsConfiguration;
import io.podium.news.common.NewsNamespace;
import io.podium.news.common.NewsSettings;
import io.podium.news.common.db.Database;
import io.podium.news.common.db.SourceTable;
import io.podium.news.common.fetch.Fetcher;
import io.podium.news.crawler.poll.Crawler;
import io.podium.news.crawler.poll.CrawlerSettings;
import io.podium.news.crawler.poll.Poller;
import io.podium.news.crawler.record.ArticleLog;
import io.podium.news.crawler.websub.Subscriptions;
import io.podium.news.crawler.websub.WebSubCallbacks;
import io.podium.platform.StartupException;
import io.podium.platform.kafka.KafkaSettings;
import java.time.Clock;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.ServerResponse;

/** The crawler service. */
@Configuration(proxyBeanMethods = false)
@Import(NewsConfiguration.class)
@EnableConfigurationProperties(CrawlerSettings.class)
public class CrawlerConfiguration {
    @Bean
    ArticleLog articleLog(NewsNamespace namespace, KafkaSettings kafka, MeterRegistry meters) {
        return new ArticleLog(namespace, kafka, meters);
    }

    @Bean
    Subscriptions subscriptions(Database database, Clock clock, NewsSettings news) {
        return new Subscriptions(database, clock, news.publicUrl());
    }

    @Bean
    Poller poller(
            CrawlerSettings settings,
            Database database,
            Fetcher fetcher,
            ArticleLog log,
            Subscriptions subscriptions,
            Clock clock,
            MeterRegistry meters) {
        return new Poller(settings, database, fetcher, log, subscriptions, clock, meters);
    }

    @Bean
    Crawler crawler(CrawlerSettings settings, SourceTable sources, Poller poller, MeterRegistry meters) {
        try {
            sources.put(settings.readFeeds(), false);
        } catch (IllegalArgumentException e) {
            throw new StartupException(
                    "Cannot add the sources in " + settings.feeds() + ": " + e.getMessage() + ".", e);
        }
        return new Crawler(poller, settings.fetches(), meters);
    }

    @Bean
    HealthIndicator crawlerAliveHealthIndicator(Crawler crawler) {
        return () -> (crawler.isAlive() ? Health.up() : Health.down()).build();
    }

    @Bean
    WebSubCallbacks webSubCallbacks(Subscriptions subscriptions, ArticleLog log, Clock clock, MeterRegistry meters) {
        return new WebSubCallbacks(subscriptions, log, clock, meters);
    }

    @Bean
    RouterFunction<ServerResponse> webSubRoutes(WebSubCallbacks callbacks) {
        return callbacks.routes();
    }
}
