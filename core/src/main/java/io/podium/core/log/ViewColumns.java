package io.podium.core.log;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.proto.ViewsProto.PackedViews;
import java.util.AbstractList;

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
