package io.podium.news.common.fetch;

import com.google.protobuf.ByteString;
import io.podium.news.common.text.Urls;
import java.io.IOException;
import java.net.ProxySelector;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.cookie.BasicCookieStore;
import org.apache.hc.client5.http.cookie.CookieStore;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.ManagedHttpClientConnectionFactory;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.Timeout;
import org.springframework.http.HttpHeaders;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** The only way in which news reaches other servers. It blocks, and bounds the address, the size and the time. */
public final class Fetcher implements AutoCloseable {
    /** The name in the {@code User-Agent}, which {@code robots.txt} can address. */
    public static final String PRODUCT = "PodiumNews";

    private static final int MAX_REDIRECTS = 5;

    /** The callers' threads are the limit. */
    private static final int MAX_CONNECTIONS = 10_000;

    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    /** Asked before each request, a redirected one too. */
    public interface Gate {
        Gate OPEN = url -> {};

        void enter(URI url) throws FetchException;
    }

    /** Makes something of an answer. The body counts against the shared memory until this returns. */
    public interface BodyParser<T> {
        T read(Fetched answer) throws FetchException;
    }

    /** A GET, or with a form a POST. */
    public record Request(URI url, Map<String, String> headers, String form, int maxBytes) {
        public static Request get(URI url, Map<String, String> headers) {
            return new Request(url, headers, "", FetchLimits.MOST_BODY_BYTES);
        }
    }

    private final CloseableHttpClient client;
    private final Duration timeout;
    private final FetchLimits limits;
    private final Semaphore pieces;
    private final ScheduledThreadPoolExecutor alarms =
            new ScheduledThreadPoolExecutor(1, new CustomizableThreadFactory("podium-fetch-alarms-"));

    public Fetcher(AddressGuard guard, String userAgent, Duration timeout) {
        this(guard, userAgent, timeout, FetchLimits.OF_THIS_HEAP);
    }

    Fetcher(AddressGuard guard, String userAgent, Duration timeout, FetchLimits limits) {
        this.limits = limits;
        this.pieces = new Semaphore(limits.sharedBytes() / limits.pieceBytes());
        this.timeout = timeout;
        alarms.setRemoveOnCancelPolicy(true);
        Http1Config heads = Http1Config.custom()
                .setMaxLineLength(32 << 10)
                .setMaxHeaderCount(200)
                .build();
        client = HttpClients.custom()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .setDnsResolver(guard)
                        .setConnectionFactory(ManagedHttpClientConnectionFactory.builder()
                                .http1Config(heads)
                                .build())
                        .setDefaultConnectionConfig(ConnectionConfig.custom()
                                .setConnectTimeout(Timeout.of(timeout.dividedBy(2)))
                                .build())
                        .setMaxConnTotal(MAX_CONNECTIONS)
                        .setMaxConnPerRoute(MAX_CONNECTIONS)
                        .build())
                .setDefaultRequestConfig(
                        RequestConfig.custom().setProtocolUpgradeEnabled(false).build())
                // Polls are minutes apart, and with no reuse every request passes the guard.
                .setConnectionReuseStrategy((request, response, context) -> false)
                .setProxySelector(ProxySelector.of(null))
                .setUserAgent(userAgent)
                .disableRedirectHandling()
                .disableAutomaticRetries()
                .disableContentCompression()
                .build();
    }

    /** The time for one fetch, with its redirects and its body. */
    public Duration timeout() {
        return timeout;
    }

    public <T> T fetch(Request request, Gate gate, BodyParser<T> reader) throws FetchException {
        long deadlineNanos = System.nanoTime() + timeout.toNanos();
        URI url = request.url();
        // Some sites send a first visit to a page that sets a cookie, and back. No cookie outlives its fetch.
        CookieStore cookies = new BasicCookieStore();
        for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
            gate.enter(url);
            try (BodyReader body = new BodyReader(limits, pieces)) {
                Fetched answer = exchange(url, request, cookies, body, deadlineNanos);
                if (REDIRECTS.contains(answer.status())) {
                    url = Urls.resolve(url, answer.header(HttpHeaders.LOCATION))
                            .orElseThrow(
                                    () -> new FetchException("A redirect leads to something other than http or https"));
                } else if (answer.status() / 100 == 2 || answer.isUnchanged()) {
                    return reader.read(answer);
                } else {
                    throw new FetchException.ErrorStatus(url, answer.status(), answer.header(HttpHeaders.RETRY_AFTER));
                }
            }
        }
        throw new FetchException("There are more than " + MAX_REDIRECTS + " redirects");
    }

    private Fetched exchange(URI url, Request request, CookieStore cookies, BodyReader body, long deadlineNanos)
            throws FetchException {
        HttpUriRequestBase call = new HttpUriRequestBase(request.form().isEmpty() ? "GET" : "POST", url);
        call.setHeader(HttpHeaders.ACCEPT_ENCODING, "gzip");
        call.setHeader(HttpHeaders.CONNECTION, "close");
        request.headers().forEach(call::setHeader);
        if (!request.form().isEmpty()) {
            call.setEntity(new StringEntity(request.form(), ContentType.APPLICATION_FORM_URLENCODED));
        }
        HttpClientContext context = HttpClientContext.create();
        context.setCookieStore(cookies);
        Future<?> alarm = alarms.schedule(call::cancel, deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
        try {
            ClassicHttpResponse response = client.executeOpen(null, call, context);
            HttpHeaders headers = new HttpHeaders();
            for (Header header : response.getHeaders()) {
                headers.add(header.getName(), header.getValue());
            }
            boolean wanted = response.getCode() / 100 == 2 && response.getEntity() != null;
            ByteString content =
                    wanted ? body.read(response.getEntity().getContent(), request.maxBytes()) : ByteString.EMPTY;
            return new Fetched(url, response.getCode(), headers, content);
        } catch (IOException | IllegalStateException | IllegalArgumentException e) {
            throw new FetchException(
                    call.isCancelled()
                            ? url.getHost() + " did not finish its answer in " + timeout.toSeconds() + " s"
                            : describe(url, e));
        } finally {
            alarm.cancel(false);
            // This drops the connection. Closing the response would first read the rest of an endless body.
            call.cancel();
        }
    }

    private static String describe(URI url, Exception failure) {
        if (failure instanceof AddressGuard.PrivateAddressException) {
            return String.valueOf(failure.getMessage());
        }
        return failure instanceof UnknownHostException
                ? "The name " + url.getHost() + " was not found"
                : "The request to " + url.getHost() + " failed: " + failure.getMessage();
    }

    @Override
    public void close() {
        client.close(CloseMode.IMMEDIATE);
        alarms.shutdownNow();
    }
}
