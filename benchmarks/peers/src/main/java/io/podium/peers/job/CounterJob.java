package io.podium.peers.job;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.podium.core.list.InMemoryListStore;
import io.podium.core.list.ListStore;
import io.podium.counter.Counter;
import io.podium.counter.CounterSettings;
import io.podium.platform.NamespaceSettings;
import io.podium.platform.counts.CounterLinkSettings;
import io.podium.platform.kafka.KafkaSettings;
import io.podium.platform.kafka.Namespace;
import java.io.IOException;
import java.time.Clock;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.StandardEnvironment;

/** Podium's counter, with its default settings unless {@code PODIUM_COUNTER_*} variables say otherwise. */
public final class CounterJob {
    private CounterJob() {}

    public static void main(String[] words) throws IOException {
        JobArguments arguments = JobArguments.parse(words);
        System.setProperty("podium.kafka.bootstrap-servers", arguments.bootstrapServers());
        System.setProperty("podium.namespace", arguments.topics().namespace());
        System.setProperty("podium.counter.state-dir", arguments.folder().toString());
        Binder settings = Binder.get(new StandardEnvironment());
        Namespace namespace = Namespace.open(
                settings.bindOrCreate("podium", NamespaceSettings.class),
                settings.bindOrCreate("podium.kafka", KafkaSettings.class));
        ListStore lists = new InMemoryListStore();
        try (Counter running = new Counter(
                namespace,
                settings.bindOrCreate("podium.counter", CounterSettings.class),
                settings.bindOrCreate("podium.counter-link", CounterLinkSettings.class),
                lists,
                new SimpleMeterRegistry(),
                Clock.systemUTC())) {
            ListAnswers.serve(key -> {
                if (running.hasFailed()) {
                    throw new IllegalStateException("The counter failed");
                }
                return lists.get(key).join();
            });
        }
    }
}
