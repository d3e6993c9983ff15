package io.podium.cli.launch;

import io.podium.api.ApiConfiguration;
import io.podium.counter.CounterConfiguration;
import io.podium.ingest.IngestConfiguration;

/** The parts that a process can be made of. */
public enum Service {
    INGEST(IngestConfiguration.class, "ingest"),
    COUNTER(CounterConfiguration.class, "counter"),
    API(ApiConfiguration.class, "lists");

    final Class<?> configuration;
    final String readinessIndicator;

    Service(Class<?> configuration, String readinessIndicator) {
        this.configuration = configuration;
        this.readinessIndicator = readinessIndicator;
    }
}
