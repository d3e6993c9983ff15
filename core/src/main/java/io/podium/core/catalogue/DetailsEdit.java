package io.podium.core.catalogue;

import static io.podium.core.proto.ViewsProto.DetailsPart.DETAILS_PART_CATEGORY;
import static io.podium.core.proto.ViewsProto.DetailsPart.DETAILS_PART_CHANNEL;
import static io.podium.core.proto.ViewsProto.DetailsPart.DETAILS_PART_PUBLISHED_AT;
import static io.podium.core.proto.ViewsProto.DetailsPart.DETAILS_PART_TAGS;
import static io.podium.core.proto.ViewsProto.DetailsPart.DETAILS_PART_TEXT;

import io.podium.core.proto.ViewsProto.Command;
import io.podium.core.proto.ViewsProto.Details;
import io.podium.core.proto.ViewsProto.DetailsPart;
import java.util.EnumSet;
import java.util.Set;

/**
 * A change to some parts of a video's details. The other parts stay as they are, so a program that knows only titles
 * makes no private video public.
 *
 * @param values what the parts become; an empty value erases its part
 */
public record DetailsEdit(Details values, Set<DetailsPart> parts) {
    public static final DetailsEdit NONE = new DetailsEdit(Details.getDefaultInstance(), Set.of());

    /** The parts that say what a video is. The others are flags, which say who may see it. */
    public static final Set<DetailsPart> DESCRIPTION = Set.of(
            DETAILS_PART_TEXT,
            DETAILS_PART_CATEGORY,
            DETAILS_PART_TAGS,
            DETAILS_PART_CHANNEL,
            DETAILS_PART_PUBLISHED_AT);

    /** It leaves the flags, because taking a private video out of the catalogue must not put it on the charts. */
    public static final DetailsEdit ERASE = new DetailsEdit(Details.getDefaultInstance(), DESCRIPTION);

    public static final DetailsEdit ERASE_WITH_FLAGS =
            new DetailsEdit(Details.getDefaultInstance(), EnumSet.complementOf(EnumSet.of(DetailsPart.UNRECOGNIZED)));

    /** The edit that a command with details makes. */
    public static DetailsEdit of(Command command) {
        return new DetailsEdit(
                command.getDetails(),
                command.getPartsCount() == 0 ? Set.of(DETAILS_PART_TEXT) : EnumSet.copyOf(command.getPartsList()));
    }

    /** Makes the command this edit. One of the text alone names no parts. */
    public Command.Builder into(Command.Builder command) {
        if (parts.isEmpty()) {
            throw new IllegalStateException("An edit of no parts has no command");
        }
        command.setDetails(values).clearParts();
        return parts.equals(Set.of(DETAILS_PART_TEXT)) ? command : command.addAllParts(EnumSet.copyOf(parts));
    }

    public Details applyTo(Details held) {
        Details.Builder details = held.toBuilder();
        for (DetailsPart part : parts) {
            switch (part) {
                case DETAILS_PART_TEXT ->
                    details.setTitle(values.getTitle())
                            .setUrl(values.getUrl())
                            .setThumbnailUrl(values.getThumbnailUrl());
                case DETAILS_PART_CATEGORY -> details.setCategory(values.getCategory());
                case DETAILS_PART_TAGS -> details.clearTags().addAllTags(values.getTagsList());
                case DETAILS_PART_CHANNEL -> details.setChannel(values.getChannel());
                case DETAILS_PART_PUBLISHED_AT -> {
                    details.clearPublishedAtMillis();
                    if (values.hasPublishedAtMillis()) {
                        details.setPublishedAtMillis(values.getPublishedAtMillis());
                    }
                }
                case DETAILS_PART_RESTRICTED -> details.setRestricted(values.getRestricted());
                case DETAILS_PART_PRIVATE -> details.setPrivate(values.getPrivate());
                case UNRECOGNIZED ->
                    throw new IllegalArgumentException("The command changes a detail that this Podium does not know");
            }
        }
        return details.build();
    }

    /** This edit and then another, as one. */
    public DetailsEdit then(DetailsEdit later) {
        Set<DetailsPart> both = EnumSet.noneOf(DetailsPart.class);
        both.addAll(parts);
        both.addAll(later.parts());
        return new DetailsEdit(later.applyTo(values), both);
    }

    /** Whether these details hold anything but flags, which is what makes a video known. */
    public static boolean describes(Details details) {
        return details.toBuilder().clearRestricted().clearPrivate().build().getSerializedSize() > 0;
    }
}
