package io.podium.transfer.plan;

import com.google.protobuf.InvalidProtocolBufferException;
import io.podium.core.catalogue.DetailsEdit;
import io.podium.core.proto.ViewsProto.Details;
import io.podium.core.proto.ViewsProto.DetailsPart;
import java.nio.ByteBuffer;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * What one row says of a video's details.
 *
 * @param given the parts whose cells hold something
 * @param blank the parts whose cells are empty. They are erased, unless another row of the video gives them.
 */
record RowDetails(DetailsEdit given, Set<DetailsPart> blank) {
    static final RowDetails NONE = new RowDetails(DetailsEdit.NONE, Set.of());

    private static final List<DetailsPart> PARTS =
            List.copyOf(EnumSet.complementOf(EnumSet.of(DetailsPart.UNRECOGNIZED)));

    boolean saysNothing() {
        return given.parts().isEmpty() && blank.isEmpty();
    }

    /** Rows of one video that differ in these are parts of a report that is split by them, and no copies of each other. */
    int labelsHash() {
        return given.values().getCategory().hashCode() * 31
                + given.values().getChannel().hashCode()
                + given.values().getTagsList().hashCode();
    }

    int encodedLength() {
        return 2 + given.values().getSerializedSize();
    }

    byte[] encode() {
        return ByteBuffer.allocate(encodedLength())
                .put(bits(given.parts()))
                .put(bits(blank))
                .put(given.values().toByteArray())
                .array();
    }

    /** Reads to the buffer's end. */
    static RowDetails decode(ByteBuffer bytes) throws InvalidProtocolBufferException {
        byte given = bytes.get();
        byte blank = bytes.get();
        return (given | blank) == 0
                ? NONE
                : new RowDetails(new DetailsEdit(Details.parseFrom(bytes), parts(given)), parts(blank));
    }

    private static byte bits(Set<DetailsPart> parts) {
        int bits = 0;
        for (DetailsPart part : parts) {
            bits |= 1 << part.getNumber();
        }
        return (byte) bits;
    }

    private static Set<DetailsPart> parts(byte bits) {
        Set<DetailsPart> parts = EnumSet.noneOf(DetailsPart.class);
        PARTS.stream().filter(part -> (bits >> part.getNumber() & 1) != 0).forEach(parts::add);
        return parts;
    }
}
