package io.podium.platform.web;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.podium.platform.config.PlatformConfiguration;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.ServerResponse;
import org.springframework.web.server.WebFilter;

/** One route served both ways, with CORS open and narrowed. */
class DirectRouterTest {
    private static final AtomicInteger exchanges = new AtomicInteger();
    private static Map<String, ConfigurableApplicationContext> services;

    @EnableAutoConfiguration
    @Import(PlatformConfiguration.class)
    static class TwoRoutes {
        @Bean
        DirectRoute direct() {
            return DirectRoute.read(
                    "/direct",
                    (request, response) -> answer(Parameters.of(request)).send(request, response));
        }

        @Bean
        RouterFunction<ServerResponse> webFlux() {
            return Routes.read(
                    "/webflux", request -> answer(new Parameters(request)).response());
        }

        @Bean
        WebFilter countExchanges() {
            return (exchange, chain) -> {
                exchanges.incrementAndGet();
                return chain.filter(exchange);
            };
        }

        private static CachedAnswer answer(Parameters parameters) {
            return CachedAnswer.json(List.of(parameters.k(), parameters.single("q", "")));
        }
    }

    @BeforeAll
    static void start() {
        services = Map.of("open", start("*"), "narrow", start("https://ours.test"));
    }

    private static ConfigurableApplicationContext start(String origins) {
        return new SpringApplicationBuilder(TwoRoutes.class)
                .properties("server.address=127.0.0.1", "server.port=0", "server.shutdown=immediate")
                .properties("podium.cors.allowed-origins=" + origins)
                .run();
    }

    @AfterAll
    static void stop() {
        services.values().forEach(ConfigurableApplicationContext::close);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            open   | GET     | ?q=a+b;%C3%A9 |                                          | 200 | allow-origin: *
            open   | HEAD    |               |                                          | 200 | content-length: 8
            open   | GET     |               | If-None-Match: *                         | 304 | etag:
            open   | GET     | ?k=0          |                                          | 400 | {"type":"about:blank","title":"bad request","status":400,"detail":"k must
            open   | PUT     |               |                                          | 405 | allow: get, head
            open   | OPTIONS |               | Origin: https://other.test               | 204 | max-age: 86400
            narrow | GET     |               | Origin: https://ours.test                | 200 | allow-origin: https://ours.test
            narrow | GET     |               | Origin: https://other.test               | 200 | vary: origin
            narrow | GET     |               |                                          | 200 | vary: origin
            narrow | OPTIONS |               | Origin: https://ours.test                | 204 | allow-origin: https://ours.test
            narrow | OPTIONS |               | Origin: https://other.test               | 403 | allowed-origins
            narrow | POST    |               | Origin: https://other.test               | 403 | allow-origin: *
            narrow | POST    |               | Origin: null                             | 403 | allowed-origins
            narrow | HEAD    |               | Origin: http://podium.test               | 200 | vary: origin
            narrow | HEAD    |               | Origin: http://podium.test:81            | 403 | vary: origin
            """)
    void directRouteAnswersAsWebFluxWouldWithoutPassingThroughIt(
            String cors, String method, String query, String header, int status, String expected) throws IOException {
        String rest = query == null ? "" : query;
        String headers = (header == null ? "" : header + "\r\n")
                + (method.equals("OPTIONS") ? "Access-Control-Request-Method: GET\r\n" : "");
        int before = exchanges.get();

        List<String> direct = send(cors, method + " /direct" + rest, headers);

        assertThat(exchanges).hasValue(before);
        assertThat(direct.get(0)).startsWith("http/1.1 " + status);
        assertThat(direct).anyMatch(line -> line.contains(expected));
        assertThat(direct).containsExactlyInAnyOrderElementsOf(send(cors, method + " /webflux" + rest, headers));
    }

    @Test
    void targetMayBeAWholeUrlButItsPathMustBeExact() throws IOException {
        assertThat(send("open", "GET http://podium.test/direct?k=1", "").get(0)).contains("200");
        assertThat(send("open", "GET /directly", "").get(0)).contains("404");
        assertThat(send("open", "GET /direct?q=%zz", "").get(0)).contains("400");
    }

    /** The lines of the answer, in lower case. */
    private static List<String> send(String cors, String request, String headers) throws IOException {
        int port = services.get(cors).getEnvironment().getRequiredProperty("local.server.port", Integer.class);
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(60_000);
            socket.getOutputStream()
                    .write((request + " HTTP/1.1\r\nHost: podium.test\r\nConnection: close\r\n" + headers + "\r\n")
                            .getBytes(US_ASCII));
            return new String(socket.getInputStream().readAllBytes(), US_ASCII)
                    .toLowerCase(Locale.ROOT)
                    .lines()
                    .toList();
        }
    }
}
