package io.podium.counter;

import io.micrometer.core.instrument.MeterRegistry;
import io.podium.core.count.VideoCounts;
import io.podium.core.list.ListStore;
import io.podium.counter.query.QueryRoute;
import io.podium.platform.config.PlatformConfiguration;
import io.podium.platform.counts.CounterLinkSettings;
import io.podium.platform.kafka.Namespace;
import io.podium.platform.lists.ListStoreConfiguration;
import java.time.Clock;
import java.util.Objects;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.ServerResponse;

/** The counter service. */
@Configuration(proxyBeanMethods = false)
@Import({PlatformConfiguration.class, ListStoreConfiguration.class})
@EnableConfigurationProperties({CounterSettings.class, HistorySettings.class})
public class CounterConfiguration {
    @Bean
    Counter streamCounter(
            Namespace namespace,
            CounterSettings settings,
            HistorySettings history,
            CounterLinkSettings link,
            ListStore lists,
            MeterRegistry registry,
            Clock clock) {
        return new Counter(namespace, settings, history, link, lists, registry, clock);
    }

    @Bean(destroyMethod = "")
    VideoCounts videoCounts(Counter counter) {
        return counter.queries();
    }

    @Bean
    @ConditionalOnProperty("podium.counter.advertised-url")
    RouterFunction<ServerResponse> queryRoute(Counter counter, CounterLinkSettings link) {
        return QueryRoute.of(counter.queries(), Objects.requireNonNull(link.secret()));
    }

    /** For readiness. */
    @Bean
    HealthIndicator counterHealthIndicator(Counter counter) {
        return () -> (counter.isCounting() ? Health.up() : Health.outOfService()).build();
    }

    /** For liveness: restoring state or waiting for Kafka is no reason for a restart. */
    @Bean
    HealthIndicator counterAliveHealthIndicator(Counter counter) {
        return () -> (counter.hasFailed() ? Health.down() : Health.up()).build();
    }
}
