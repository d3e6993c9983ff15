package io.podium.api.page;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * The chart page.
 *
 * @param languagesFile JSON with the phrases of each language that the page speaks beside its own
 */
@ConfigurationProperties("podium.page")
public record PageSettings(@Nullable Path languagesFile) {}
