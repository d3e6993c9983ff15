package io.podium.core.log;

import com.google.protobuf.InvalidProtocolBufferException;
import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.proto.ViewsProto;
import java.util.ArrayList;
import java.util.List;

/** The value of a record in {@code views}: some views that all belong in that record's partition. It has no key. */
public final class ViewBatches {
    /** With the longest ids this many views take about 530 KiB, which is within Kafka's default record limit. */
    public static final int MAX_VIEWS = 1000;

    private ViewBatches() {}

    /** A batch without views, which only moves its partition's clock. */
    public static byte[] heartbeat() {
        return encode(List.of());
    }

    public static byte[] encode(List<View> views) {
        if (views.size() > MAX_VIEWS) {
            throw new IllegalArgumentException("A record holds at most " + MAX_VIEWS + " views");
        }
        ViewsProto.ViewBatch.Builder batch = ViewsProto.ViewBatch.newBuilder();
        for (View view : views) {
            batch.addViews(ViewsProto.View.newBuilder()
                    .setVideoId(view.video().toByteString())
                    .setSession(view.session())
                    .setViewedAtMillis(view.viewedAtMillis())
                    .setCountry(view.country().number()));
        }
        return batch.build().toByteArray();
    }

    /** Reads a record, or throws an {@link IllegalArgumentException} that says what is wrong with it. */
    public static List<View> decode(byte[] value) {
        ViewsProto.ViewBatch batch;
        try {
            batch = ViewsProto.ViewBatch.parseFrom(value);
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalArgumentException("The record is not a ViewBatch", e);
        }
        if (batch.getViewsCount() > MAX_VIEWS) {
            throw new IllegalArgumentException("The record holds more than " + MAX_VIEWS + " views");
        }
        List<View> views = new ArrayList<>(batch.getViewsCount());
        for (ViewsProto.View view : batch.getViewsList()) {
            if (view.getViewedAtMillis() < 0) {
                throw new IllegalArgumentException("viewedAt must not be before 1970");
            }
            views.add(new View(
                    VideoId.ofUtf8(view.getVideoId()),
                    view.getSession(),
                    Country.ofNumber(view.getCountry()),
                    view.getViewedAtMillis()));
        }
        return views;
    }
}
