package io.podium.ingest.http;

import static io.podium.ingest.parse.ViewsParser.MAX_BYTES;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.buffer.ByteBuf;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.podium.ingest.admit.PostOutcome.Refusal;
import io.podium.ingest.admit.PostOutcome.Refused;
import io.podium.ingest.parse.ViewsParser;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.BaseSubscriber;
import reactor.netty.http.server.HttpServerRequest;

/**
 * Collects one request's body within a size, a deadline and the shared budget. Memory is taken as bytes arrive, never
 * on the word of {@code Content-Length}. Every signal and the deadline run on the connection's event loop.
 */
final class BodyCollector extends BaseSubscriber<ByteBuf> {
    /** A body that is too large is read and dropped up to this size, or its sender would miss the answer. */
    private static final int MAX_DISCARDED_BYTES = 8 * MAX_BYTES;

    private static final byte[] NOTHING = {};
    private static final Refused TOO_LARGE = new Refused(Refusal.TOO_LARGE, ViewsParser.TOO_MANY_BYTES);

    /** How the reading ended. */
    sealed interface Body {}

    @SuppressWarnings("ArrayRecordComponent") // Handed over, not shared or compared.
    record Whole(byte[] bytes) implements Body {}

    /** The connection cannot serve another request after this. */
    record Abandoned(Refused answer) implements Body {}

    private final BodyBudget budget;
    private final int declaredBytes;
    private final CompletableFuture<Body> result = new CompletableFuture<>();
    private byte[] buffer = NOTHING;
    private int length;
    private @Nullable Future<?> deadline;

    private BodyCollector(BodyBudget budget, int declaredBytes) {
        this.declaredBytes = declaredBytes;
        this.budget = budget;
    }

    static CompletableFuture<Body> read(
            HttpServerRequest request, EventLoop loop, Duration timeout, BodyBudget budget) {
        BodyCollector reader = new BodyCollector(budget, (int) Math.min(MAX_BYTES, declaredBytes(request)));
        reader.deadline = loop.schedule(() -> reader.timeOut(timeout), timeout.toMillis(), MILLISECONDS);
        request.receive().subscribe(reader);
        return reader.result;
    }

    /** Netty has refused a length that is not a number. */
    private static long declaredBytes(HttpServerRequest request) {
        String declared = request.requestHeaders().get(HttpHeaderNames.CONTENT_LENGTH);
        return declared == null ? MAX_BYTES : Long.parseLong(declared);
    }

    @Override
    protected void hookOnNext(ByteBuf chunk) {
        if (result.isDone()) {
            return;
        }
        int start = length;
        length += chunk.readableBytes();
        if (length > MAX_DISCARDED_BYTES) {
            finish(new Abandoned(TOO_LARGE));
        } else if (length > MAX_BYTES) {
            releaseBuffer();
        } else if (length <= buffer.length || grow()) {
            chunk.getBytes(chunk.readerIndex(), buffer, start, length - start);
        } else {
            finish(new Abandoned(new Refused(Refusal.OVERLOADED, "Too many bodies are being read. Send it again.")));
        }
    }

    @Override
    protected void hookOnComplete() {
        if (length > MAX_BYTES) {
            finish(new Abandoned(TOO_LARGE));
        } else if (!result.isDone()) {
            finish(new Whole(length == buffer.length ? buffer : Arrays.copyOf(buffer, length)));
        }
    }

    @Override
    protected void hookOnError(Throwable cause) {
        finish(new Abandoned(new Refused(Refusal.MALFORMED, "The body broke off before its end.")));
    }

    private void timeOut(Duration timeout) {
        finish(new Abandoned(
                length > MAX_BYTES
                        ? TOO_LARGE
                        : new Refused(
                                Refusal.TOO_SLOW, "The whole body must arrive within " + timeout.toSeconds() + " s.")));
    }

    private boolean grow() {
        int capacity = Math.max(length, Math.min(declaredBytes, 2 * length));
        if (!budget.tryGrow(buffer.length, capacity)) {
            return false;
        }
        buffer = Arrays.copyOf(buffer, capacity);
        return true;
    }

    private void finish(Body body) {
        if (deadline != null) {
            deadline.cancel(false);
        }
        releaseBuffer();
        result.complete(body);
    }

    private void releaseBuffer() {
        budget.release(buffer.length);
        buffer = NOTHING;
    }
}
