package io.podium.ingest.http;

import io.netty.channel.Channel;
import io.podium.ingest.admit.PostOutcome;
import io.podium.ingest.admit.ViewRecorder;
import io.podium.ingest.http.BodyCollector.Abandoned;
import io.podium.ingest.http.BodyCollector.Body;
import io.podium.ingest.http.BodyCollector.Whole;
import io.podium.platform.client.Caller;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.springframework.http.HttpHeaders;
import org.springframework.http.support.Netty4HeadersAdapter;
import reactor.core.publisher.Mono;
import reactor.netty.Connection;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/** Serves {@code POST /v1/views}. All of a request's work, and its answer, stay on its connection's event loop. */
public final class ViewsHandler {
    private final ViewRecorder recorder;
    private final Duration bodyTimeout;
    private final BodyBudget budget;

    public ViewsHandler(ViewRecorder recorder, BodySettings settings) {
        this.recorder = recorder;
        this.bodyTimeout = settings.bodyTimeout();
        this.budget = new BodyBudget(settings.bodyMemory().toBytes());
    }

    public Mono<Void> post(HttpServerRequest request, HttpServerResponse response) {
        Channel channel = ((Connection) request).channel();
        Caller caller =
                new Caller(peerOf(channel), new HttpHeaders(new Netty4HeadersAdapter(request.requestHeaders())));
        CompletableFuture<PostOutcome> outcome = BodyCollector.read(request, channel.eventLoop(), bodyTimeout, budget)
                .thenCompose(body -> record(body, caller, response))
                .thenApplyAsync(Function.identity(), channel.eventLoop());
        // A beacon's sender often hangs up at once, which must not cancel its views.
        return Mono.fromFuture(outcome, true).flatMap(ended -> Receipts.send(ended, response));
    }

    /** The memory that unfinished bodies hold. */
    public long bodyBytes() {
        return budget.usedBytes();
    }

    private CompletableFuture<PostOutcome> record(Body body, Caller caller, HttpServerResponse response) {
        if (body instanceof Whole whole) {
            return recorder.record(whole.bytes(), caller);
        }
        response.responseHeaders().set(HttpHeaders.CONNECTION, "close");
        return recorder.refuse(((Abandoned) body).answer());
    }

    /**
     * Asks the socket, not Spring. On Kubernetes, Boot replaces the request's remote address by default with whatever
     * {@code X-Forwarded-For} claims.
     */
    private static InetAddress peerOf(Channel channel) {
        return channel.remoteAddress() instanceof InetSocketAddress peer
                ? peer.getAddress()
                : InetAddress.getLoopbackAddress();
    }
}
