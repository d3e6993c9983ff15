package io.podium.api.page;

import io.podium.platform.web.CachedAnswer;
import io.podium.platform.web.Routes;
import java.nio.file.Path;
import java.util.Map;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.ServerResponse;

/** Serves the operator's translations to the chart page. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(PageSettings.class)
public class PageConfiguration {
    @Bean
    RouterFunction<ServerResponse> languagesRoute(PageSettings settings) {
        Path file = settings.languagesFile();
        CachedAnswer languages = CachedAnswer.json(file == null ? Map.of() : LanguagesFile.read(file));
        return Routes.read("/page/languages.json", request -> languages.response());
    }
}
