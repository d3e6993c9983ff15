package io.podium.platform.lists;

import io.podium.core.list.InMemoryListStore;
import io.podium.core.list.ListStore;
import io.podium.platform.NamespaceSettings;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Gives the {@link ListStore}: Redis when {@code podium.redis.url} is set, and otherwise this process's memory. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties({NamespaceSettings.class, RedisSettings.class})
public class ListStoreConfiguration {
    @Bean
    ListStore listStore(NamespaceSettings namespace, RedisSettings redis) {
        return redis.isSet() ? new RedisListStore(namespace.namespace(), redis) : new InMemoryListStore();
    }
}
