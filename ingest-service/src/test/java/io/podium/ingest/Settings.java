package io.podium.ingest;

import java.util.HashMap;
import java.util.Map;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

/** Binds settings as Spring does, defaults included. */
public final class Settings {
    private Settings() {}

    /** Each assignment is {@code name=value}, without the prefix. */
    public static <T> T of(Class<T> type, String... assignments) {
        Map<String, String> values = new HashMap<>();
        for (String assignment : assignments) {
            String[] parts = assignment.split("=", 2);
            values.put("podium.ingest." + parts[0], parts[1]);
        }
        return new Binder(new MapConfigurationPropertySource(values)).bindOrCreate("podium.ingest", type);
    }
}
