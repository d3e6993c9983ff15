package io.podium.core.log;

import com.google.protobuf.UnsafeByteOperations;
import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.proto.ViewsProto.PackedViews;
import java.util.AbstractList;
import java.util.List;

/** The live views of one record, checked. The counter walks the columns in place; as a list it makes each {@link View} anew. */
public final class ViewColumns extends AbstractList<View> {

    private final byte[] ids;
    private final int[] idBounds;
    private final long[] hashes;
    private final long[] viewedAtMillis;
    private final PackedViews packed;

    /** Throws an {@link IllegalArgumentException} that says what is wrong with the columns. */
    ViewColumns(PackedViews packed) {
        int size = packed.getIdLengthsCount();
        if (packed.getSessionsCount() != size
                || packed.getViewedAtStepsCount() != size
                || packed.getCountriesCount() != size
                || (packed.getPlaybacksCount() != size && packed.getPlaybacksCount() != 0)) {
            throw new IllegalArgumentException("The columns of the views differ in length");
        }
        this.packed = packed;
        ids = packed.getIds().toByteArray();
        idBounds = new int[size + 1];
        hashes = new long[size];
        viewedAtMillis = new long[size];
        long millis = 0;
        for (int i = 0; i < size; i++) {
            int length = packed.getIdLengths(i);
            if (length < 0 || length > ids.length - idBounds[i]) {
                throw new IllegalArgumentException("The lengths of the ids do not fit the ids");
            }
            idBounds[i + 1] = idBounds[i] + length;
            VideoId.check(ids, idBounds[i], idBounds[i + 1]);
            hashes[i] = VideoId.hashOf(ids, idBounds[i], idBounds[i + 1]);
            millis += packed.getViewedAtSteps(i);
            if (millis < 0) {
                throw new IllegalArgumentException("viewedAt must not be before 1970");
            }
            viewedAtMillis[i] = millis;
        }
    }

    static PackedViews pack(List<View> views) {
        int length = 0;
        boolean playbacks = false;
        for (View view : views) {
            length += view.video().length();
            playbacks |= view.playback() != View.NO_PLAYBACK;
        }
        byte[] ids = new byte[length];
        PackedViews.Builder packed = PackedViews.newBuilder();
        int idBytes = 0;
        long millis = 0;
        for (View view : views) {
            view.video().copyTo(ids, idBytes);
            idBytes += view.video().length();
            packed.addIdLengths(view.video().length())
                    .addSessions(view.session())
                    .addViewedAtSteps(view.viewedAtMillis() - millis)
                    .addCountries(view.country().number());
            millis = view.viewedAtMillis();
        }
        if (playbacks) {
            views.forEach(view -> packed.addPlaybacks(view.playback()));
        }
        return packed.setIds(UnsafeByteOperations.unsafeWrap(ids)).build();
    }

    @Override
    public int size() {
        return hashes.length;
    }

    @Override
    public View get(int index) {
        VideoId video = VideoId.stored(ids, idStart(index), idEnd(index), hashes[index]);
        return new View(video, session(index), country(index), viewedAtMillis[index], playback(index));
    }

    /** Every id, end to end. The caller must not change it. */
    public byte[] ids() {
        return ids;
    }

    public int idStart(int index) {
        return idBounds[index];
    }

    public int idEnd(int index) {
        return idBounds[index + 1];
    }

    public long videoHash(int index) {
        return hashes[index];
    }

    public long session(int index) {
        return packed.getSessions(index);
    }

    public long playback(int index) {
        return packed.getPlaybacksCount() == 0 ? View.NO_PLAYBACK : packed.getPlaybacks(index);
    }

    public Country country(int index) {
        return Country.ofNumber(packed.getCountries(index));
    }

    public long viewedAtMillis(int index) {
        return viewedAtMillis[index];
    }
}
