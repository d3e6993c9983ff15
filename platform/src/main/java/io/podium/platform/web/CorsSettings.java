package io.podium.platform.web;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Which web pages may call Podium.
 *
 * @param allowedOrigins origins such as {@code https://www.example.com}, or {@code *} for any
 */
@ConfigurationProperties("podium.cors")
public record CorsSettings(@DefaultValue("*") List<String> allowedOrigins) {
    private static final Pattern ORIGIN = Pattern.compile("\\*|[a-z][a-z0-9+.-]*://[^/*\\s]+");

    public CorsSettings {
        allowedOrigins = allowedOrigins.stream()
                .map(origin -> origin.strip().toLowerCase(Locale.ROOT).replaceFirst("/$", ""))
                .toList();
        if (!allowedOrigins.stream().allMatch(ORIGIN.asMatchPredicate())) {
            throw new IllegalArgumentException(
                    "podium.cors.allowed-origins must be * or origins with no path, such as https://www.example.com");
        }
    }

    public boolean isOpen() {
        return allowedOrigins.contains("*");
    }
}
