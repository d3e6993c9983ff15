package io.podium.transfer.plan;

import io.podium.core.VideoId;
import io.podium.core.catalogue.DetailsEdit;
import io.podium.core.catalogue.Labels;
import io.podium.core.log.Commands;
import io.podium.core.proto.ViewsProto.Details;
import io.podium.core.proto.ViewsProto.DetailsPart;
import io.podium.transfer.cell.BadRow;
import io.podium.transfer.cell.CellText;
import io.podium.transfer.cell.DateOrder;
import io.podium.transfer.cell.TagCells;
import io.podium.transfer.cell.TimeCells;
import io.podium.transfer.read.Field;
import io.podium.transfer.read.InputRow;
import io.podium.transfer.read.InputTable;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a video's details from the cells of a row. Each method throws a {@link BadRow} that names the column and its rule. */
final class DetailsCells {
    private static final Map<Field, DetailsPart> PARTS = Map.of(
            Field.CATEGORY, DetailsPart.DETAILS_PART_CATEGORY,
            Field.TAGS, DetailsPart.DETAILS_PART_TAGS,
            Field.CHANNEL, DetailsPart.DETAILS_PART_CHANNEL,
            Field.PUBLISHED_AT, DetailsPart.DETAILS_PART_PUBLISHED_AT,
            Field.RESTRICTED, DetailsPart.DETAILS_PART_RESTRICTED,
            Field.PRIVATE, DetailsPart.DETAILS_PART_PRIVATE,
            Field.VISIBILITY, DetailsPart.DETAILS_PART_PRIVATE);

    /** A year alone, or a date with no separators. */
    private static final Pattern BARE_DATE = Pattern.compile("((?:18|19|20|21)\\d\\d)(?:(\\d\\d)(\\d\\d))?");

    private final TimeCells times;

    DetailsCells(InputTable table, ImportOptions options) {
        List<Field> published = List.of(Field.PUBLISHED_AT);
        // A few hours do not decide whether a video is new, so a date needs no zone.
        times = new TimeCells(
                Field.PUBLISHED_AT.label(),
                Objects.requireNonNullElse(options.zone(), ZoneOffset.UTC),
                ImportPlan.given(options.dateOrder(), table.evidence(published, DateOrder::shownBy)),
                table.columns().column(Field.PUBLISHED_AT).givenUnit(),
                Optional::empty);
    }

    RowDetails read(VideoId video, InputRow row) {
        Details.Builder details = Details.newBuilder()
                .setTitle(row.text(Field.TITLE))
                .setUrl(link(row, Field.URL))
                .setThumbnailUrl(link(row, Field.THUMBNAIL_URL));
        Set<DetailsPart> given = EnumSet.noneOf(DetailsPart.class);
        Set<DetailsPart> blank = EnumSet.noneOf(DetailsPart.class);
        if (!(details.getTitle().isEmpty()
                && details.getUrl().isEmpty()
                && details.getThumbnailUrl().isEmpty())) {
            given.add(DetailsPart.DETAILS_PART_TEXT);
        }
        for (Field field : row.cells().keySet()) {
            DetailsPart part = PARTS.get(field);
            if (part != null) {
                (read(row, field, details) ? given : blank).add(part);
            }
        }
        DetailsEdit edit = new DetailsEdit(details.build(), given);
        if (!given.isEmpty()) {
            check(video, edit, row);
        }
        return new RowDetails(edit, blank);
    }

    /** Says whether the cell holds anything. */
    private boolean read(InputRow row, Field field, Details.Builder details) {
        String text = row.value(field);
        return switch (field) {
            case CATEGORY ->
                !details.setCategory(Labels.trim(label(row, field)))
                        .getCategory()
                        .isEmpty();
            case CHANNEL -> !details.setChannel(label(row, field)).getChannel().isEmpty();
            case TAGS -> details.addAllTags(TagCells.read(row.text(field))).getTagsCount() > 0;
            default -> {
                if (!CellText.isMissing(text)) {
                    set(field, text, details);
                }
                yield !CellText.isMissing(text);
            }
        };
    }

    private void set(Field field, String text, Details.Builder details) {
        switch (field) {
            case PUBLISHED_AT -> details.setPublishedAtMillis(publishedAtMillis(text));
            case RESTRICTED -> details.setRestricted(flag(field, text));
            // Where a file has both columns, either is enough.
            default ->
                details.setPrivate(
                        (field == Field.PRIVATE ? flag(field, text) : isPrivate(text)) || details.getPrivate());
        }
    }

    /** A number that a spreadsheet or pandas has written as {@code 24.0} is the id 24. */
    private static String label(InputRow row, Field field) {
        String cell = row.cells().getOrDefault(field, "");
        if (row.literal()) {
            return CellText.decoded(cell, field.label());
        }
        return cell.startsWith("'") ? CellText.id(cell) : CellText.token(CellText.trim(row.text(field)), field.label());
    }

    private long publishedAtMillis(String text) {
        Matcher bare = BARE_DATE.matcher(text);
        if (!bare.matches()) {
            return times.epochMillis(text);
        }
        return times.epochMillis(
                bare.group(1) + (bare.group(2) == null ? "-01-01" : "-" + bare.group(2) + "-" + bare.group(3)));
    }

    static boolean flag(Field field, String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "1", "1.0" -> true;
            case "false", "f", "no", "n", "0", "0.0" -> false;
            default -> throw new BadRow(field.label() + " must be true, false or empty", text);
        };
    }

    /** A guess could put a private video on the charts. */
    private static boolean isPrivate(String visibility) {
        return switch (visibility.toLowerCase(Locale.ROOT)) {
            case "public" -> false;
            case "private", "unlisted", "internal", "draft" -> true;
            default -> throw new BadRow("visibility must be public, private, unlisted, internal or draft", visibility);
        };
    }

    private static String link(InputRow row, Field field) {
        return CellText.isMissing(row.value(field)) ? "" : row.text(field);
    }

    private static void check(VideoId video, DetailsEdit edit, InputRow row) {
        try {
            Commands.check(edit.into(Commands.on(video)).build());
        } catch (IllegalArgumentException e) {
            // The rule begins with the name of its field.
            String rule = String.valueOf(e.getMessage());
            throw Field.parse(rule.split(" ", 2)[0])
                    .map(field -> new BadRow(
                            rule + " (ignore the column with --column " + field.label() + "=)", row.value(field)))
                    .orElseGet(() -> new BadRow(rule, ""));
        }
    }

    /** Adds the details to a row's text. */
    static RowText describe(Details details, RowText text) {
        return text.quoting(Field.TITLE, details.getTitle())
                .quoting(Field.URL, details.getUrl())
                .quoting(Field.THUMBNAIL_URL, details.getThumbnailUrl())
                .quoting(Field.CATEGORY, details.getCategory())
                .quoting(Field.TAGS, String.join("|", details.getTagsList()))
                .quoting(Field.CHANNEL, details.getChannel())
                .with(
                        Field.PUBLISHED_AT,
                        details.hasPublishedAtMillis() ? Instant.ofEpochMilli(details.getPublishedAtMillis()) : "")
                .with(Field.RESTRICTED, details.getRestricted() ? "true" : "")
                .with(Field.PRIVATE, details.getPrivate() ? "true" : "");
    }
}
