package io.podium.platform.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.podium.core.VideoId;
import java.time.Duration;
import java.util.List;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferLimitException;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.PathContainer;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.util.UriUtils;
import reactor.core.publisher.Mono;

/** Reads the parts of a request that several services need. A part that breaks a rule raises a {@link Problem}. */
public final class Requests {
    private static final Duration BODY_TIMEOUT = Duration.ofSeconds(30);

    private Requests() {}

    public static Mono<byte[]> body(ServerRequest request, int maxBytes) {
        return DataBufferUtils.join(request.exchange().getRequest().getBody(), maxBytes)
                .map(Requests::drain)
                .defaultIfEmpty(new byte[0])
                .onErrorMap(
                        DataBufferLimitException.class,
                        tooLarge -> new Problem(
                                HttpStatus.CONTENT_TOO_LARGE, "The body must be at most " + maxBytes / 1024 + " KiB."))
                .timeout(
                        BODY_TIMEOUT,
                        Mono.error(() -> new Problem(
                                HttpStatus.REQUEST_TIMEOUT,
                                "The whole body must arrive within " + BODY_TIMEOUT.toSeconds() + " s.")));
    }

    private static byte[] drain(DataBuffer buffer) {
        byte[] bytes = new byte[buffer.readableByteCount()];
        buffer.read(bytes);
        DataBufferUtils.release(buffer);
        return bytes;
    }

    /**
     * The id in a segment of the path. Spring's path variable would cut {@code a;b} short, to another video's id.
     *
     * @param segmentsAfter how many segments follow the id
     */
    public static VideoId videoInPath(ServerRequest request, int segmentsAfter) {
        List<PathContainer.Element> elements = request.requestPath().elements();
        return video(UriUtils.decode(
                elements.get(elements.size() - 1 - 2 * segmentsAfter).value(), UTF_8));
    }

    public static VideoId video(String id) {
        try {
            return VideoId.of(id);
        } catch (IllegalArgumentException e) {
            throw Problem.badRequest("id is not valid: " + e.getMessage() + ".");
        }
    }
}
