package io.podium.peers.filters;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.podium.load.send.RequestSeries;
import java.net.URI;

/** A series of requests that goes on until it is told to stop. */
final class Stoppable implements RequestSeries {
    private final RequestSeries requests;
    private volatile boolean stopped;

    Stoppable(RequestSeries requests) {
        this.requests = requests;
    }

    /** Requests that have begun are still answered. */
    void stop() {
        stopped = true;
    }

    @Override
    public URI target() {
        return requests.target();
    }

    @Override
    public long count() {
        return stopped ? 0 : requests.count();
    }

    @Override
    public long dueNanos(long request) {
        return requests.dueNanos(request);
    }

    @Override
    public ByteBuf write(long request, ByteBufAllocator allocator) {
        return requests.write(request, allocator);
    }

    @Override
    public boolean take(long request, int status, ByteBuf body) {
        return requests.take(request, status, body);
    }
}
