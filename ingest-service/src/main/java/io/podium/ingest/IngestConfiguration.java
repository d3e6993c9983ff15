package io.podium.ingest;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.podium.ingest.admin.AdminRoutes;
import io.podium.ingest.admin.RestoreSettings;
import io.podium.ingest.admit.RuleSettings;
import io.podium.ingest.admit.ViewRecorder;
import io.podium.ingest.http.BodySettings;
import io.podium.ingest.http.ViewsHandler;
import io.podium.ingest.source.SourceConfiguration;
import io.podium.platform.admin.AdminReadsConfiguration;
import io.podium.platform.client.ClientSettings;
import io.podium.platform.config.PlatformConfiguration;
import io.podium.platform.counts.CounterLink;
import io.podium.platform.kafka.FactsLog;
import io.podium.platform.kafka.Namespace;
import io.podium.platform.viewlog.AdminLog;
import io.podium.platform.viewlog.LogSettings;
import io.podium.platform.viewlog.ViewLog;
import io.podium.platform.web.AdminSettings;
import io.podium.platform.web.DirectRoute;
import java.time.Clock;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.ServerResponse;

/** The ingest service. */
@Configuration(proxyBeanMethods = false)
@Import({PlatformConfiguration.class, SourceConfiguration.class, AdminReadsConfiguration.class})
@EnableConfigurationProperties({
    RuleSettings.class,
    ClientSettings.class,
    BodySettings.class,
    LogSettings.class,
    RestoreSettings.class
})
public class IngestConfiguration {

    @Bean
    FactsLog ingestFacts(Namespace namespace) {
        return new FactsLog(namespace);
    }

    /** Spring closes it after the web server has answered its last request. */
    @Bean
    ViewLog viewLog(
            Namespace namespace,
            LogSettings settings,
            FactsLog facts,
            RestoreSettings restore,
            MeterRegistry registry) {
        ViewLog log = new ViewLog(namespace, settings, facts::sessionKey, () -> restore.refusesViews(facts));
        Gauge.builder("podium.ingest.views.in.flight", log, ViewLog::viewsInFlight)
                .description("Views that wait for Kafka")
                .register(registry);
        return log;
    }

    @Bean
    ViewRecorder viewRecorder(
            ViewLog log, RuleSettings rules, ClientSettings clients, Clock clock, MeterRegistry registry) {
        return new ViewRecorder(log, rules, clients, clock, registry);
    }

    @Bean
    AdminLog adminLog(Namespace namespace, LogSettings settings, FactsLog facts) {
        return new AdminLog(namespace, settings, facts::sessionKey);
    }

    @Bean
    ViewsHandler viewsHandler(ViewRecorder recorder, BodySettings settings, MeterRegistry registry) {
        ViewsHandler views = new ViewsHandler(recorder, settings);
        Gauge.builder("podium.ingest.body.memory", views, ViewsHandler::bodyBytes)
                .description("Memory held by request bodies that are still arriving")
                .baseUnit("bytes")
                .register(registry);
        return views;
    }

    @Bean
    DirectRoute viewsRoute(ViewsHandler views) {
        return DirectRoute.post("/v1/views", views::post);
    }

    @Bean
    RouterFunction<ServerResponse> adminWriteRoutes(
            AdminLog log, CounterLink link, FactsLog facts, AdminSettings admin, RuleSettings rules, Clock clock) {
        return new AdminRoutes(log, link, facts, rules, clock).guardedBy(admin);
    }

    /** Actuator drops the suffix, so the indicator is named {@code ingest}. */
    @Bean
    LogHealth ingestHealthIndicator(Namespace namespace) {
        return new LogHealth(namespace);
    }
}
