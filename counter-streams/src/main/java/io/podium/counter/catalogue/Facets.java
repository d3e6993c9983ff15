package io.podium.counter.catalogue;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import io.podium.core.Sessions;
import io.podium.core.catalogue.Labels;
import io.podium.core.proto.ViewsProto.Details;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * What filters need to know of a video. It is stored with the totals and kept in memory beside them, so that testing a
 * video that was just viewed reads nothing more.
 *
 * <p>A category, a tag or a channel is a <em>label</em> here: 8 bytes of a SHA-256. A fast hash would not do, since an
 * uploader could then make up a tag that passes for somebody else's channel.
 */
public final class Facets {
    /** Stands for no label, where one is called for. */
    public static final long NO_LABEL = 0;

    /** Earlier than any filter reaches. */
    public static final long UNPUBLISHED = Long.MIN_VALUE;

    public static final Facets NONE = new Facets(new long[0], NO_LABEL, UNPUBLISHED, false);

    private static final int RESTRICTED = 1;
    private static final int PUBLISHED = 2;
    private static final int IN_CHANNEL = 4;
    private static final int OVERHEAD_BYTES = 56;

    /** Each once, and the channel's first. */
    private final long[] labels;

    private final long channel;
    private final long publishedAtMillis;
    private final boolean restricted;

    private Facets(long[] labels, long channel, long publishedAtMillis, boolean restricted) {
        this.labels = labels;
        this.channel = channel;
        this.publishedAtMillis = publishedAtMillis;
        this.restricted = restricted;
    }

    public static Facets of(Details details) {
        long channel = channelLabel(details.getChannel());
        long[] labels = LongStream.concat(
                        LongStream.of(channel, categoryLabel(Labels.fold(details.getCategory()))),
                        details.getTagsList().stream().map(Labels::fold).mapToLong(Facets::tagLabel))
                .filter(label -> label != NO_LABEL)
                .distinct()
                .toArray();
        Facets facets = new Facets(
                labels,
                channel,
                details.hasPublishedAtMillis() ? details.getPublishedAtMillis() : UNPUBLISHED,
                details.getRestricted());
        return facets.equals(NONE) ? NONE : facets;
    }

    public static long channelLabel(String id) {
        return label("channel:", id);
    }

    static long categoryLabel(String folded) {
        return label("category:", folded);
    }

    static long tagLabel(String folded) {
        return label("tag:", folded);
    }

    /** The low bit is set, so no label is {@link #NO_LABEL}. */
    private static long label(String kind, String text) {
        return text.isEmpty()
                ? NO_LABEL
                : ByteBuffer.wrap(Sessions.digest(kind + text)).getLong() | 1;
    }

    /** One byte of flags, the time of publication if there is one, and the labels. */
    public ByteString toByteString() {
        if (equals(NONE)) {
            return ByteString.EMPTY;
        }
        boolean published = publishedAtMillis != UNPUBLISHED;
        ByteBuffer bytes = ByteBuffer.allocate(1 + Long.BYTES * (labels.length + (published ? 1 : 0)))
                .put((byte) ((restricted ? RESTRICTED : 0)
                        | (published ? PUBLISHED : 0)
                        | (channel != NO_LABEL ? IN_CHANNEL : 0)));
        if (published) {
            bytes.putLong(publishedAtMillis);
        }
        for (long label : labels) {
            bytes.putLong(label);
        }
        return UnsafeByteOperations.unsafeWrap(bytes.array());
    }

    public static Facets parse(ByteString stored) {
        if (stored.isEmpty()) {
            return NONE;
        }
        ByteBuffer bytes = stored.asReadOnlyByteBuffer();
        int flags = bytes.get();
        long publishedAtMillis = (flags & PUBLISHED) != 0 ? bytes.getLong() : UNPUBLISHED;
        long[] labels = new long[bytes.remaining() / Long.BYTES];
        for (int i = 0; i < labels.length; i++) {
            labels[i] = bytes.getLong();
        }
        return new Facets(
                labels, (flags & IN_CHANNEL) != 0 ? labels[0] : NO_LABEL, publishedAtMillis, (flags & RESTRICTED) != 0);
    }

    public int labelCount() {
        return labels.length;
    }

    public long label(int index) {
        return labels[index];
    }

    boolean has(long label) {
        for (long own : labels) {
            if (own == label) {
                return true;
            }
        }
        return false;
    }

    /** The channel's label, or {@link #NO_LABEL}. */
    public long channel() {
        return channel;
    }

    /** {@link #UNPUBLISHED} if it is not known. */
    public long publishedAtMillis() {
        return publishedAtMillis;
    }

    boolean isRestricted() {
        return restricted;
    }

    @SuppressWarnings("ReferenceEquality") // That one is shared.
    public int heapBytes() {
        return this == NONE ? 0 : OVERHEAD_BYTES + Long.BYTES * labels.length;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Facets facets
                        && Arrays.equals(labels, facets.labels)
                        && publishedAtMillis == facets.publishedAtMillis
                        && restricted == facets.restricted);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(labels) + Long.hashCode(publishedAtMillis);
    }
}
