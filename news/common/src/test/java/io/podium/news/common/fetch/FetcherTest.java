package io.podium.news.common.fetch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.netty.util.NetUtil;
import io.podium.testing.WebServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every name leads to a loopback server of the test's own. Other addresses are only ever classified, never dialled. */
class FetcherTest {
    private static final Duration PATIENT = Duration.ofSeconds(60);

    @AutoClose
    private final WebServer outside = new WebServer();

    @AutoClose
    private final WebServer inside = new WebServer();

    private final AddressGuard.Resolver resolver =
            (host, port) -> List.of((host.equals("news.test") ? outside : inside).address());

    private String fetch(AddressGuard guard, Duration timeout, String url) throws FetchException {
        try (Fetcher fetcher = new Fetcher(guard, "test", timeout)) {
            return fetcher.fetch(
                    Fetcher.Request.get(URI.create(url), Map.of()),
                    Fetcher.Gate.OPEN,
                    answer -> answer.body().toStringUtf8());
        }
    }

    private String fetch(String url) throws FetchException {
        return fetch(new AddressGuard(resolver, List.of("news.test")), PATIENT, url);
    }

    @ParameterizedTest
    @CsvSource({
        "0.0.0.0, false",
        "10.255.255.255, false",
        "100.64.0.1, false",
        "127.8.8.8, false",
        "169.254.1.1, false",
        "172.16.0.0, false",
        "172.31.255.255, false",
        "192.168.1.1, false",
        "224.0.0.1, false",
        "255.255.255.255, false",
        "::, false",
        "::1, false",
        "fe80::1, false",
        "fd00::1, false",
        "e000::1, false",
        "ff02::1, false",
        "::ffff:10.0.0.1, false",
        "::10.0.0.1, false",
        "64:ff9b::a00:1, false",
        "2002:a00:1::, false",
        "11.0.0.0, true",
        "100.128.0.0, true",
        "172.15.255.255, true",
        "172.32.0.0, true",
        "2400::1, true",
        "64:ff9b::b00:0, true"
    })
    void tellsPublicAddressesFromTheRest(String address, boolean isPublic) {
        assertThat(AddressGuard.isPublic(NetUtil.createInetAddressFromIpAddressString(address)))
                .isEqualTo(isPublic);
    }

    @Test
    void refusesAPrivateAddressBeforeConnecting() {
        assertThatThrownBy(() -> fetch("http://intranet.test/"))
                .hasMessage(
                        "intranet.test has a private address; to fetch it, add intranet.test:80 to podium.news.allowed-hosts");
        assertThatThrownBy(() -> fetch(inside.url("/"))).hasMessageContaining("has a private address");
        assertThat(inside.asked()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {301, 302, 303, 307, 308})
    void refusesARedirectToOne(int status) {
        outside.refuse("/by-name", status, "Location", "http://intranet.test/");
        outside.refuse("/by-number", status, "Location", inside.url("/"));

        assertThatThrownBy(() -> fetch("http://news.test/by-name")).hasMessageContaining("has a private address");
        assertThatThrownBy(() -> fetch("http://news.test/by-number")).hasMessageContaining("has a private address");
        assertThat(inside.asked()).isEmpty();
    }

    @Test
    void refusesARedirectToAnotherSchemeOrInACircle(@TempDir Path folder) {
        outside.refuse("/file", 302, "Location", folder.toUri().toString());
        outside.refuse("/circle", 302, "Location", "/circle");

        assertThatThrownBy(() -> fetch("http://news.test/file")).hasMessageContaining("other than http or https");
        assertThatThrownBy(() -> fetch("http://news.test/circle")).hasMessageContaining("more than 5 redirects");
    }

    @ParameterizedTest
    @CsvSource({
        "a.test, true",
        "a.test:81, true",
        "*.test, true",
        "a.test:80, false",
        "test, false",
        "*.a.test, false",
        "ba.test, false"
    })
    void anEntryAllowsOnlyWhatItNames(String entry, boolean allowed) {
        inside.put("/", "");

        Throwable refusal =
                catchThrowable(() -> fetch(new AddressGuard(resolver, List.of(entry)), PATIENT, "http://a.test:81/"));

        assertThat(refusal == null).isEqualTo(allowed);
        assertThat(inside.asked()).hasSize(allowed ? 1 : 0);
    }

    /** Both servers are on loopback, so the name that an address carries stands for its being public. */
    @Test
    void aNameThatChangesItsAddressGainsNothing() throws Exception {
        byte[] loopback = inside.address().getAddress().getAddress();
        InetSocketAddress first = new InetSocketAddress(
                InetAddress.getByAddress("public", loopback), outside.address().getPort());
        InetSocketAddress later = new InetSocketAddress(
                InetAddress.getByAddress("private", loopback), inside.address().getPort());
        Predicate<InetAddress> isPublic = address -> address.getHostName().equals("public");
        AtomicInteger lookups = new AtomicInteger();
        AddressGuard fickle = new AddressGuard(
                (host, port) -> List.of(lookups.getAndIncrement() == 0 ? first : later), List.of(), isPublic);
        outside.put("/", "outside");
        outside.refuse("/again", 302, "Location", "/");

        assertThat(fetch(fickle, PATIENT, "http://fickle.test/")).isEqualTo("outside");
        assertThat(lookups)
                .as("the answer that was checked is the one that was dialled")
                .hasValue(1);
        lookups.set(0);
        assertThatThrownBy(() -> fetch(fickle, PATIENT, "http://fickle.test/again"))
                .hasMessageContaining("private address");
        AddressGuard both = new AddressGuard((host, port) -> List.of(first, later), List.of(), isPublic);
        assertThatThrownBy(() -> fetch(both, PATIENT, "http://both.test/")).hasMessageContaining("private address");
        assertThat(inside.asked()).isEmpty();
    }

    @Test
    void takesFifteenMebibytesAndNoMore() throws Exception {
        outside.put("/full", 200, gzip(new byte[FetchLimits.MOST_BODY_BYTES]), "Content-Encoding", "gzip");
        outside.put("/large", 200, new byte[FetchLimits.MOST_BODY_BYTES + 1]);
        outside.put("/packed", 200, gzip(new byte[FetchLimits.MOST_BODY_BYTES + 1]), "Content-Encoding", "gzip");
        outside.put(
                "/packed-twice",
                200,
                gzip(gzip(new byte[4 * FetchLimits.MOST_BODY_BYTES])),
                "Content-Encoding",
                "gzip");
        outside.drip("/endless", 1 << 16, Duration.ZERO);

        assertThat(fetch("http://news.test/full").length()).isEqualTo(FetchLimits.MOST_BODY_BYTES);
        for (String path : List.of("/large", "/packed", "/packed-twice", "/endless")) {
            assertThatThrownBy(() -> fetch("http://news.test" + path))
                    .hasMessage("The body is over 15 MiB, once decompressed");
        }
    }

    @Test
    void aSmallHeapRefusesALargeBodyAndNamesTheRemedy() {
        outside.put("/", 200, new byte[5 << 20]);
        try (Fetcher fetcher = new Fetcher(
                new AddressGuard(resolver, List.of("news.test")), "test", PATIENT, FetchLimits.forHeap(256 << 20))) {
            assertThatThrownBy(() -> fetcher.fetch(
                            Fetcher.Request.get(URI.create("http://news.test/"), Map.of()),
                            Fetcher.Gate.OPEN,
                            Fetched::status))
                    .hasMessageContainingAll("over 4 MiB", "more heap");
        }
    }

    @Test
    void aCookieLastsForOneFetchAndOneSite() throws FetchException {
        outside.handle("/feed", exchange -> {
            boolean known = exchange.getRequestHeaders().containsKey("Cookie");
            exchange.getResponseHeaders().set("Location", "/consent");
            WebServer.send(exchange, known ? 200 : 302, new byte[] {'a'});
        });
        outside.refuse("/consent", 302, "Set-Cookie", "seen=1; Path=/", "Location", "http://other.test/");
        inside.refuse("/", 302, "Location", "http://news.test/feed");

        try (Fetcher fetcher = new Fetcher(new AddressGuard(resolver, List.of("*.test")), "test", PATIENT)) {
            for (int i = 0; i < 2; i++) {
                assertThat(fetcher.fetch(
                                Fetcher.Request.get(URI.create("http://news.test/feed"), Map.of()),
                                Fetcher.Gate.OPEN,
                                Fetched::status))
                        .isEqualTo(200);
            }
        }
        assertThat(inside.asked()).extracting(asked -> asked.header("Cookie")).containsExactly("", "");
    }

    @Test
    void givesUpOnABodyThatTrickles() {
        outside.drip("/", 1, Duration.ofMillis(20));

        assertThatThrownBy(() -> fetch(
                        new AddressGuard(resolver, List.of("news.test")), Duration.ofSeconds(1), "http://news.test/"))
                .hasMessage("news.test did not finish its answer in 1 s");
    }

    private static byte[] gzip(byte[] plain) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
            out.write(plain);
        }
        return bytes.toByteArray();
    }
}
