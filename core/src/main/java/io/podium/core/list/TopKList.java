package io.podium.core.list;

import com.google.protobuf.InvalidProtocolBufferException;
import io.podium.core.Country;
import io.podium.core.Window;
import io.podium.core.proto.ListsProto;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * An exact list: it counts the views that Kafka logged before {@code to} and that were watched from {@link #from} on.
 *
 * @param countriesWithViews on the world's unfiltered list, the countries whose list for this window holds a video;
 *     else empty
 * @param categoriesWithViews the same for the categories
 */
public record TopKList(
        ListKey key,
        Instant to,
        Instant generatedAt,
        Ranking ranking,
        List<Country> countriesWithViews,
        Categories categoriesWithViews) {
    /** The longest list that Podium keeps. */
    public static final int MAX_K = 1000;

    /** No two clocks differ by this much. A {@code to} that is further ahead of the present comes from a wrong one. */
    public static final Duration MAX_LEAD = Duration.ofMinutes(2);

    /** A list that names no categories. */
    public TopKList(ListKey key, Instant to, Instant generatedAt, Ranking ranking, List<Country> countriesWithViews) {
        this(key, to, generatedAt, ranking, countriesWithViews, Categories.NONE);
    }

    /** Whether this version may take the other's place: {@code to} never goes back, unless it had run into the future. */
    public boolean supersedes(TopKList held, Instant now) {
        return supersedes(to, held.to(), now);
    }

    /** The same for any answer that has a {@code to}. */
    public static boolean supersedes(Instant offeredTo, Instant heldTo, Instant now) {
        return !offeredTo.isBefore(heldTo) || heldTo.isAfter(now.plus(MAX_LEAD));
    }

    /** The version to keep, of this and the one that is held. If nothing has changed, that is the held object itself. */
    public TopKList orHeld(TopKList held, Instant now) {
        return supersedes(held, now) && !(to.equals(held.to()) && equals(held)) ? this : held;
    }

    /** Empty for all time. */
    public Optional<Instant> from() {
        return key.window() == Window.ALL
                ? Optional.empty()
                : Optional.of(Instant.ofEpochMilli(key.window().fromMillis(to.toEpochMilli())));
    }

    public byte[] encode() {
        ListsProto.TopKList.Builder proto = ListsProto.TopKList.newBuilder()
                .setWindowValue(key.window().number())
                .setCountry(key.country().number())
                .setToMillis(to.toEpochMilli())
                .setGeneratedAtMillis(generatedAt.toEpochMilli())
                .setRanking(ranking.toProto());
        countriesWithViews.forEach(country -> proto.addCountriesWithViews(country.number()));
        if (!key.filter().isNone()) {
            proto.setFilter(key.filter().toProto());
        }
        if (!categoriesWithViews.equals(Categories.NONE)) {
            proto.setCategoriesWithViews(categoriesWithViews.toProto());
        }
        return proto.build().toByteArray();
    }

    /** Throws an {@link IllegalArgumentException} if the bytes are not a list. */
    public static TopKList decode(byte[] bytes) {
        ListsProto.TopKList proto;
        try {
            proto = ListsProto.TopKList.parseFrom(bytes);
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalArgumentException("The value is not a TopKList", e);
        }
        return new TopKList(
                new ListKey(
                        Window.ofNumber(proto.getWindowValue()),
                        Country.ofNumber(proto.getCountry()),
                        ListFilter.fromProto(proto.getFilter())),
                Instant.ofEpochMilli(proto.getToMillis()),
                Instant.ofEpochMilli(proto.getGeneratedAtMillis()),
                Ranking.fromProto(proto.getRanking()),
                proto.getCountriesWithViewsList().stream()
                        .map(Country::ofNumber)
                        .toList(),
                Categories.fromProto(proto.getCategoriesWithViews()));
    }
}
