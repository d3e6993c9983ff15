package io.podium.news.common;

import io.podium.platform.NamespaceSettings;

/**
 * The names that news has in Kafka and Redis.
 *
 * @param clicks the namespace of Podium's counter in which a click is a view, and a story a video
 */
public record NewsNamespace(NamespaceSettings clicks) {
    public String name() {
        return clicks.namespace();
    }

    /** It has one partition: any article may belong with any other, so one clusterer reads them all. */
    public String articles() {
        return name() + ".articles";
    }

    public String storiesGroup() {
        return name() + ".stories";
    }
}
