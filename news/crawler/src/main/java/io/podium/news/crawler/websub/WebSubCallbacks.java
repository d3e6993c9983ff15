package io.podium.news.crawler.websub;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.ByteString;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.podium.news.common.db.SubscriptionTable.Subscription;
import io.podium.news.common.fetch.FetchException;
import io.podium.news.common.fetch.FetchLimits;
import io.podium.news.common.fetch.Fetched;
import io.podium.news.common.web.Workers;
import io.podium.news.crawler.parse.Content;
import io.podium.news.crawler.parse.ContentParser;
import io.podium.news.crawler.record.ArticleLog;
import io.podium.platform.web.Problem;
import io.podium.platform.web.RequestBodies;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Clock;
import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.Semaphore;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** What a hub calls: a GET to confirm a subscription, and a POST with each change to the feed. */
public final class WebSubCallbacks implements AutoCloseable {
    private static final int MAX_PUSH_BYTES = 2 << 20;
    private static final int MAX_PUSHES_AT_ONCE =
            Math.max(1, FetchLimits.OF_THIS_HEAP.sharedBytes() / 3 / MAX_PUSH_BYTES);
    private static final Pattern SIGNATURE = Pattern.compile("(?i)sha(1|256|384|512)=((?:\\p{XDigit}{2}){20,64})");

    private final Subscriptions subscriptions;
    private final ArticleLog log;
    private final Clock clock;
    private final Counter taken;
    private final Counter ignored;
    private final Semaphore pushes = new Semaphore(MAX_PUSHES_AT_ONCE);
    private final Workers workers = new Workers("websub", 4, 256, Duration.ofSeconds(15));

    public WebSubCallbacks(Subscriptions subscriptions, ArticleLog log, Clock clock, MeterRegistry meters) {
        this.subscriptions = subscriptions;
        this.log = log;
        this.clock = clock;
        this.taken = meters.counter("podium.news.pushes", "outcome", "taken");
        this.ignored = meters.counter("podium.news.pushes", "outcome", "ignored");
    }

    public RouterFunction<ServerResponse> routes() {
        String path = Subscriptions.PATH + "{key}";
        return RouterFunctions.route()
                .GET(path, this::verify)
                .POST(path, this::push)
                .build();
    }

    private Subscription subscription(ServerRequest request, HttpStatus unknown) {
        return subscriptions
                .withKey(request.pathVariable("key"))
                .orElseThrow(() -> new Problem(unknown, "There is no such subscription."));
    }

    private Mono<ServerResponse> verify(ServerRequest request) {
        UnaryOperator<String> parameter =
                name -> request.queryParam("hub." + name).orElse("");
        return workers.call(() -> {
                    Subscription subscription = subscription(request, HttpStatus.NOT_FOUND);
                    boolean denied = parameter.apply("mode").equals("denied");
                    boolean granted = parameter.apply("mode").equals("subscribe")
                            && parameter.apply("lease_seconds").matches("\\d{1,12}");
                    if (!(denied || granted) || !parameter.apply("topic").equals(subscription.feed())) {
                        throw new Problem(
                                HttpStatus.NOT_FOUND,
                                "hub.mode, hub.topic and hub.lease_seconds match no request of ours.");
                    }
                    subscriptions.confirm(
                            subscription,
                            Duration.ofSeconds(denied ? 0 : Long.parseLong(parameter.apply("lease_seconds"))));
                    return parameter.apply("challenge");
                })
                .flatMap(challenge -> ServerResponse.ok()
                        .contentType(MediaType.TEXT_PLAIN)
                        .cacheControl(CacheControl.noStore())
                        .header("X-Content-Type-Options", "nosniff")
                        .bodyValue(challenge));
    }

    /** The body is read only for a caller who knows the key. A forged one is acknowledged too, so that it learns nothing. */
    private Mono<ServerResponse> push(ServerRequest request) {
        return workers.call(() -> subscription(request, HttpStatus.GONE))
                .flatMap(subscription -> !pushes.tryAcquire()
                        ? Mono.<Boolean>error(
                                Problem.unavailable("Too many pushes are arriving at once.", Duration.ofSeconds(5)))
                        : RequestBodies.bytes(request, MAX_PUSH_BYTES)
                                .flatMap(body -> workers.call(() ->
                                        take(subscription, request.headers().asHttpHeaders(), body)))
                                .doFinally(signal -> pushes.release()))
                .flatMap(wasTaken -> {
                    (wasTaken ? taken : ignored).increment();
                    return ServerResponse.accepted().build();
                });
    }

    private boolean take(Subscription subscription, HttpHeaders headers, byte[] body) {
        if (!isSigned(body, requireNonNullElse(headers.getFirst("X-Hub-Signature"), ""), subscription.secret())) {
            return false;
        }
        try {
            Fetched pushed = new Fetched(URI.create(subscription.feed()), 200, headers, ByteString.copyFrom(body));
            if (!(ContentParser.parse(pushed, subscription.zone()) instanceof Content.Feed feed)) {
                return false;
            }
            log.append(feed.items().stream()
                    .map(item -> item.toArticle(subscription.source(), clock.millis()))
                    .toList());
            return true;
        } catch (FetchException e) {
            return false;
        } catch (ArticleLog.UnavailableException e) {
            throw Problem.unavailable("Kafka does not answer.", Duration.ofSeconds(30));
        }
    }

    private static boolean isSigned(byte[] body, String header, String secret) {
        Matcher signature = SIGNATURE.matcher(header.strip());
        if (!signature.matches()) {
            return false;
        }
        try {
            Mac mac = Mac.getInstance("HmacSHA" + signature.group(1));
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), mac.getAlgorithm()));
            return MessageDigest.isEqual(mac.doFinal(body), HexFormat.of().parseHex(signature.group(2)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java runtime has these", e);
        }
    }

    @Override
    public void close() {
        workers.close();
    }
}
