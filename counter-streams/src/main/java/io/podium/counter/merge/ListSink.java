package io.podium.counter.merge;

import io.podium.core.Window;
import io.podium.core.list.TopKList;
import java.util.List;

/** Where merged lists go. It is called on a stream thread, so it must not wait. */
public interface ListSink {
    void accept(List<TopKList> lists);

    /** Another process merges this window from now on. */
    void release(Window window);
}
