package io.podium.platform.lists;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.podium.platform.StartupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

class RedisSettingsTest {
    private static RedisSettings bind(Map<String, String> properties) {
        return new Binder(new MapConfigurationPropertySource(properties))
                .bindOrCreate("podium.redis", RedisSettings.class);
    }

    @Test
    void defaultsMeanNoRedis() {
        assertThat(bind(Map.of())).isEqualTo(RedisSettings.of("")).matches(settings -> !settings.isSet());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            redis://cache                              | cache:6379
            redis://:hunter2@redis_1:7000/2            | redis_1:7000
            rediss://me:hunter2@/x@[::1]:7000/         | ::1:7000
            redis-sentinel://hunter2@a,b:5000/1#charts | a:26379,b:5000
            rediss-cluster://:hunter2@a:7000,b         | a:7000,b:6379
            """)
    void showsTheServersAndNoPassword(String url, String servers) {
        assertThat(RedisSettings.of(url)).hasToString("Redis at " + servers);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cache:6379",
                "http://:hunter2@cache",
                "redis://:hunter2",
                "redis://:hunter2@",
                "redis://:hunter2%@cache",
                "redis://:hunter2@cache:0",
                "redis://:hunter2@cache:99999",
                "redis://:hunter2@a,b",
                "redis://cache?password=hunter2",
                "redis://:hunter2@cache#charts",
                "redis-sentinel://:hunter2@a,b",
                "redis-cluster://:hunter2@a/1"
            })
    void badUrlIsRefusedWithoutBeingQuoted(String url) {
        BindException refusal = catchThrowableOfType(BindException.class, () -> bind(Map.of("podium.redis.url", url)));

        // Spring Boot prints the value of the property that the exception names.
        assertThat(refusal.getProperty()).isNull();
        assertThat(refusal).rootCause().hasMessageStartingWith("podium.redis.url ");
        for (Throwable cause = refusal; cause != null; cause = cause.getCause()) {
            assertThat(cause.toString()).doesNotContain("hunter2");
        }
    }

    @ParameterizedTest
    @CsvSource({"timeout,0s", "timeout,5m", "list-lifetime,1s", "ca-file,ca.pem"})
    void badValueNamesItsSetting(String name, String value) {
        assertThatThrownBy(() -> bind(Map.of("podium.redis.url", "redis://cache", "podium.redis." + name, value)))
                .rootCause()
                .hasMessageStartingWith("podium.redis." + name);
    }

    @Test
    void unreadableCaFileStopsTheStart(@TempDir Path folder) throws IOException {
        for (Path file : List.of(folder.resolve("absent"), Files.createFile(folder.resolve("empty")))) {
            RedisSettings settings =
                    bind(Map.of("podium.redis.url", "rediss://cache", "podium.redis.ca-file", file.toString()));
            assertThatThrownBy(() -> RedisClients.options(settings))
                    .isInstanceOf(StartupException.class)
                    .hasMessageContaining("podium.redis.ca-file");
        }
    }
}
