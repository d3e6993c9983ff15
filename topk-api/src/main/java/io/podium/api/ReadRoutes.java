package io.podium.api;

import static io.podium.platform.web.Routes.read;

import io.podium.api.admin.AdminAnswers;
import io.podium.api.admin.KnownViews;
import io.podium.api.counts.CountAnswers;
import io.podium.api.lists.ChartAnswers;
import io.podium.api.status.StatusAnswers;
import io.podium.platform.web.AdminSettings;
import io.podium.platform.web.CachedAnswer;
import io.podium.platform.web.Routes;
import io.podium.platform.web.WebFiles;
import java.io.IOException;
import java.util.Map;
import org.springframework.http.HttpMethod;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.ServerResponse;

/** The read routes that WebFlux serves. They are tried in order, so the busiest comes first. */
final class ReadRoutes {
    private ReadRoutes() {}

    static RouterFunction<ServerResponse> of(
            ChartAnswers lists, CountAnswers counts, StatusAnswers status, boolean withNews) throws IOException {
        byte[] yaml = OpenApiFile.read(withNews);
        CachedAnswer description = CachedAnswer.file(yaml, MediaType.APPLICATION_YAML_VALUE, "no-cache");
        return read("/v1/videos/{id}/views", counts::one)
                .and(read("/v1/videos", counts::many))
                .and(read("/v1/countries", lists::countries))
                .and(read("/v1/categories", lists::categories))
                .and(read("/v1/status", request -> status.current()))
                .and(read("/openapi.yaml", request -> description.response()))
                .and(new WebFiles("/podium-web/")
                        .withWebJar("/page/uplot.js", "uplot", "dist/uPlot.esm.js")
                        .withWebJar("/page/uplot.css", "uplot", "dist/uPlot.min.css")
                        .routes());
    }

    static RouterFunction<ServerResponse> admin(AdminAnswers answers, KnownViews known, AdminSettings settings) {
        return read("/v1/admin/hidden", answers::hidden)
                .and(read("/v1/admin/export", answers::export))
                .and(Routes.byMethod("/v1/admin/known-views", Map.of(HttpMethod.POST, known)))
                .filter(settings.guard());
    }
}
