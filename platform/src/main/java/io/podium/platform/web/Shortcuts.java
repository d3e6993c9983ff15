package io.podium.platform.web;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.util.AsciiString;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.springframework.boot.reactor.netty.NettyReactiveWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.http.HttpStatus;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/**
 * Installs a {@link Shortcut} on the main port, with what WebFlux's filters would have added: CORS headers and the
 * request timer. Narrowed CORS needs the real filter, and turns the shortcut off.
 */
public final class Shortcuts implements WebServerFactoryCustomizer<NettyReactiveWebServerFactory> {
    private static final AsciiString ANY_ORIGIN = AsciiString.cached("*");
    private static final AsciiString EXPOSED = AsciiString.cached(CorsFilter.EXPOSED_HEADERS);

    private final Shortcut shortcut;
    private final CorsSettings cors;
    private final MeterRegistry meters;
    private final Map<Integer, Timer> timersByStatus = new ConcurrentHashMap<>();

    public Shortcuts(Shortcut shortcut, CorsSettings cors, MeterRegistry meters) {
        this.shortcut = shortcut;
        this.cors = cors;
        this.meters = meters;
    }

    @Override
    public void customize(NettyReactiveWebServerFactory factory) {
        if (cors.isOpen()) {
            factory.addRouteProviders(routes -> routes.route(shortcut::takes, this::handle));
        }
    }

    private Mono<Void> handle(HttpServerRequest request, HttpServerResponse response) {
        long startNanos = System.nanoTime();
        response.responseHeaders()
                .set(HttpHeaderNames.ACCESS_CONTROL_ALLOW_ORIGIN, ANY_ORIGIN)
                .set(HttpHeaderNames.ACCESS_CONTROL_EXPOSE_HEADERS, EXPOSED);
        return shortcut.apply(request, response)
                .doFinally(signal -> timersByStatus
                        .computeIfAbsent(response.status().code(), status -> timer(request, status))
                        .record(System.nanoTime() - startNanos, TimeUnit.NANOSECONDS));
    }

    /** The same series as WebFlux records, so that nobody who reads the metrics needs to know about shortcuts. */
    private Timer timer(HttpServerRequest request, int status) {
        HttpStatus.Series series = HttpStatus.Series.valueOf(status);
        String outcome = series == HttpStatus.Series.SUCCESSFUL ? "SUCCESS" : series.name();
        return Timer.builder("http.server.requests")
                .tags("method", request.method().name(), "uri", shortcut.path())
                .tags("status", Integer.toString(status), "outcome", outcome)
                .tags("error", "none", "exception", "none")
                .register(meters);
    }
}
