package io.podium.counter.merge;

import com.google.protobuf.ByteString;
import io.podium.core.VideoId;
import io.podium.counter.rank.VideoNames;
import java.util.List;
import java.util.stream.Stream;

/**
 * Lets a process's mergers hold one object for each video. A partition names its leaders to every window alike, and there may be
 * millions.
 */
public final class SharedIds {
    private final List<VideoNames> latestBySource;

    public SharedIds(int sources) {
        latestBySource = Stream.generate(VideoNames::new).limit(sources).toList();
    }

    VideoId named(int source, int number, ByteString id) {
        byte[] bytes = id.toByteArray();
        VideoNames latest = latestBySource.get(source);
        synchronized (latest) {
            if (!latest.has(number) || !latest.video(number).isSpelledBy(bytes, 0, bytes.length)) {
                latest.put(number, VideoId.stored(bytes, 0, bytes.length));
            }
            return latest.video(number);
        }
    }
}
