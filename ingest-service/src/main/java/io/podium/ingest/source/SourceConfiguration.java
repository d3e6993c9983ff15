package io.podium.ingest.source;

import io.micrometer.core.instrument.MeterRegistry;
import io.podium.ingest.admit.EventRules;
import io.podium.ingest.admit.RuleSettings;
import io.podium.platform.kafka.Namespace;
import io.podium.platform.viewlog.LogSettings;
import io.podium.platform.viewlog.ViewLog;
import java.time.Clock;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The part of ingest that reads the site's own topic, if the settings name one. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(SourceSettings.class)
public class SourceConfiguration {
    @Bean
    SourceMetrics sourceMetrics(MeterRegistry registry) {
        return new SourceMetrics(registry);
    }

    @Bean
    @Nullable
    TopicSource topicSource(
            SourceSettings settings,
            RuleSettings rules,
            LogSettings logSettings,
            Namespace namespace,
            ViewLog log,
            Clock clock,
            SourceMetrics metrics) {
        if (!settings.isOn()) {
            return null;
        }
        EventRules eventRules = new EventRules(rules, log::sessionKey, settings.since());
        return new TopicSource(settings, eventRules, logSettings, namespace, log, clock, metrics);
    }
}
