package io.podium.core.log;

import com.google.protobuf.UnsafeByteOperations;
import io.podium.core.View;
import io.podium.core.proto.ViewsProto.PackedViews;
import java.util.Arrays;
import java.util.List;

/** Gathers the views of one record by column. It keeps no {@link View}, so each is read once, while it is in the processor's cache. */
public final class ViewColumnsBuilder {

    private final PackedViews.Builder packed = PackedViews.newBuilder();
    private byte[] ids = new byte[256];
    private int idBytes;
    private long lastMillis;

    static ViewColumnsBuilder of(List<View> views) {
        ViewColumnsBuilder columns = new ViewColumnsBuilder();
        views.forEach(columns::add);
        return columns;
    }

    public void add(View view) {
        int length = view.video().length();
        if (idBytes + length > ids.length) {
            ids = Arrays.copyOf(ids, 2 * (idBytes + length));
        }
        view.video().copyTo(ids, idBytes);
        idBytes += length;
        if (view.playback() != View.NO_PLAYBACK) {
            padPlaybacks();
            packed.addPlaybacks(view.playback());
        }
        packed.addIdLengths(length)
                .addSessions(view.session())
                .addViewedAtSteps(view.viewedAtMillis() - lastMillis)
                .addCountries(view.country().number());
        lastMillis = view.viewedAtMillis();
    }

    public int size() {
        return packed.getIdLengthsCount();
    }

    PackedViews build() {
        if (packed.getPlaybacksCount() > 0) {
            padPlaybacks();
        }
        return packed.setIds(UnsafeByteOperations.unsafeWrap(ids, 0, idBytes)).build();
    }

    private void padPlaybacks() {
        while (packed.getPlaybacksCount() < size()) {
            packed.addPlaybacks(View.NO_PLAYBACK);
        }
    }
}
