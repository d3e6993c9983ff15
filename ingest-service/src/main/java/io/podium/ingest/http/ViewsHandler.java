package io.podium.ingest.http;

import io.netty.channel.Channel;
import io.podium.ingest.admit.Outcome;
import io.podium.ingest.admit.ViewRecorder;
import io.podium.ingest.client.Caller;
import io.podium.ingest.http.BodyReader.Abandoned;
import io.podium.ingest.http.BodyReader.Body;
import io.podium.ingest.http.BodyReader.Whole;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.web.reactive.function.server.HandlerFunction;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;
import reactor.netty.Connection;
import reactor.netty.http.server.HttpServerRequest;

/** Serves {@code POST /v1/views}. All of a request's work, and its answer, stay on its connection's event loop. */
public final class ViewsHandler implements HandlerFunction<ServerResponse> {
    private final ViewRecorder recorder;
    private final Duration bodyTimeout;
    private final BodyBudget budget;

    public ViewsHandler(ViewRecorder recorder, BodySettings settings) {
        this.recorder = recorder;
        this.bodyTimeout = settings.bodyTimeout();
        this.budget = new BodyBudget(settings.bodyMemory().toBytes());
    }

    @Override
    public Mono<ServerResponse> handle(ServerRequest request) {
        ServerWebExchange exchange = request.exchange();
        HttpServerRequest inbound = ServerHttpRequestDecorator.getNativeRequest(exchange.getRequest());
        Channel channel = ((Connection) inbound).channel();
        Caller caller = new Caller(peerOf(channel), exchange.getRequest().getHeaders());
        CompletableFuture<Mono<ServerResponse>> answer = BodyReader.read(
                        inbound.receive(), channel.eventLoop(), bodyTimeout, budget)
                .thenCompose(body -> record(body, caller, exchange))
                .thenApplyAsync(Answers::to, channel.eventLoop());
        // A beacon's sender often hangs up at once, which must not cancel its views.
        return Mono.fromFuture(answer, true).flatMap(response -> response);
    }

    /** The memory that unfinished bodies hold. */
    public long bodyBytes() {
        return budget.usedBytes();
    }

    private CompletableFuture<Outcome> record(Body body, Caller caller, ServerWebExchange exchange) {
        if (body instanceof Whole whole) {
            return recorder.record(whole.bytes(), caller);
        }
        exchange.getResponse().getHeaders().set(HttpHeaders.CONNECTION, "close");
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
