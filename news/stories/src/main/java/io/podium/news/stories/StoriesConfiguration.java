package io.podium.news.stories;

import io.micrometer.core.instrument.MeterRegistry;
import io.podium.counter.CounterSettings;
import io.podium.news.common.NewsConfiguration;
import io.podium.news.common.NewsNamespace;
import io.podium.news.common.db.Database;
import io.podium.news.stories.persist.ArticleConsumer;
import io.podium.news.stories.persist.StoriesSettings;
import io.podium.platform.counts.CounterLinkSettings;
import io.podium.platform.kafka.KafkaSettings;
import java.time.Clock;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The stories service. */
@Configuration(proxyBeanMethods = false)
@Import({NewsConfiguration.class, NewsBackupConfiguration.class})
@EnableConfigurationProperties({StoriesSettings.class, CounterSettings.class})
public class StoriesConfiguration {
    @Bean
    ClickCounter clickCounter(
            NewsNamespace namespace,
            KafkaSettings kafka,
            CounterSettings counter,
            CounterLinkSettings link,
            NewsConfiguration.ClickLists lists,
            MeterRegistry meters,
            Clock clock) {
        return new ClickCounter(namespace, kafka, counter, link, lists.store(), meters, clock);
    }

    @Bean
    ArticleConsumer articleStream(
            NewsNamespace namespace,
            KafkaSettings kafka,
            Database database,
            StoriesSettings settings,
            ClickCounter clicks,
            Clock clock,
            MeterRegistry meters) {
        return new ArticleConsumer(namespace, kafka, database, settings, clicks::leaders, clock, meters);
    }

    /** For readiness. */
    @Bean
    HealthIndicator storiesHealthIndicator(ClickCounter clicks) {
        return () -> (clicks.isCounting() ? Health.up() : Health.outOfService()).build();
    }

    /** For readiness too, so that a rolling update keeps the old instance until this one can take over. */
    @Bean
    HealthIndicator storiesWindowHealthIndicator(ArticleConsumer stream) {
        return () -> (stream.isRestored() ? Health.up() : Health.outOfService()).build();
    }

    /** For liveness. Waiting for the database or for Kafka is no reason for a restart. */
    @Bean
    HealthIndicator storiesAliveHealthIndicator(ClickCounter clicks, ArticleConsumer stream) {
        return () -> (clicks.hasFailed() || !stream.isAlive() ? Health.down() : Health.up()).build();
    }
}
