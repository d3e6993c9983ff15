package io.podium.peers.filters;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.podium.load.send.RequestSeries;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;

/** Reads some lists in turn, at a steady rate, and notes how old each answer is. */
final class RotatingReads implements RequestSeries {
    private static final Pattern TO = Pattern.compile("\"to\":\"([^\"]+)");
    private static final int HEAD_BYTES = 400;

    final Histogram ageMillis = new ConcurrentHistogram(3);

    private final URI target;
    private final List<String> paths;
    private final double rate;
    private final long count;

    RotatingReads(URI target, List<String> paths, double rate, long count) {
        this.target = target;
        this.paths = paths;
        this.rate = rate;
        this.count = count;
    }

    @Override
    public URI target() {
        return target;
    }

    @Override
    public long count() {
        return count;
    }

    @Override
    public long dueNanos(long request) {
        return (long) (request * 1e9 / rate);
    }

    @Override
    public ByteBuf write(long request, ByteBufAllocator allocator) {
        URI list = target.resolve(paths.get((int) (request % paths.size())));
        return allocator.ioBuffer().writeBytes((RequestSeries.head("GET", list) + "\r\n").getBytes(UTF_8));
    }

    @Override
    public boolean take(long request, int status, ByteBuf body) {
        Matcher to = TO.matcher(body.toString(body.readerIndex(), Math.min(HEAD_BYTES, body.readableBytes()), UTF_8));
        if (status != 200 || !to.find()) {
            return false;
        }
        ageMillis.recordValue(Math.max(
                0, Duration.between(Instant.parse(to.group(1)), Instant.now()).toMillis()));
        return true;
    }
}
