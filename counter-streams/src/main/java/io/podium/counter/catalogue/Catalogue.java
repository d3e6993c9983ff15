package io.podium.counter.catalogue;

import io.podium.core.VideoId;
import io.podium.core.catalogue.DetailsEdit;
import io.podium.core.catalogue.Labels;
import io.podium.core.list.Categories;
import io.podium.core.proto.ViewsProto.Details;
import io.podium.counter.tally.ByteReader;
import io.podium.counter.tally.ByteStore;
import it.unimi.dsi.fastutil.objects.Object2LongOpenHashMap;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One partition's stored details, with what is derived from them: the index from labels and times of publication to
 * videos, the index of hidden videos, and the categories that there are. Counting a view touches none of it.
 */
public final class Catalogue {
    private static final byte[] NOTHING = {};

    private final ByteStore store;
    /** An import changes the same few categories thousands of times in a slice. */
    private final Object2LongOpenHashMap<String> unsavedCategories = new Object2LongOpenHashMap<>();

    private @Nullable Categories categories;

    public Catalogue(ByteStore store) {
        this.store = store;
    }

    public static Details detailsOf(VideoId video, ByteReader store) {
        return ByteStore.parse(Details.parser(), store.get(CatalogueKeys.details(video)));
    }

    /** Returns the video's new details; empty if nothing changes, as for most of a catalogue that is imported again. */
    public Optional<Details> edit(VideoId video, DetailsEdit edit) {
        Details before = detailsOf(video, store);
        Details after = edit.applyTo(before);
        if (after.equals(before)) {
            return Optional.empty();
        }
        putOrDelete(CatalogueKeys.details(video), after.toByteArray(), after.getSerializedSize() > 0);
        if (!(before.getCategory().isEmpty() && after.getCategory().isEmpty())
                && store.get(CatalogueKeys.hidden(video)) == null) {
            countCategory(before, -1);
            countCategory(after, 1);
        }
        return Optional.of(after);
    }

    /** Writes only the entries that differ. */
    public void reindex(VideoId video, Facets before, Facets after) {
        indexLabels(video, before, after, false);
        indexLabels(video, after, before, true);
        if (before.publishedAtMillis() != after.publishedAtMillis()) {
            indexPublication(video, before, false);
            indexPublication(video, after, true);
        }
    }

    private void indexLabels(VideoId video, Facets facets, Facets except, boolean present) {
        for (int i = 0; i < facets.labelCount(); i++) {
            if (!except.has(facets.label(i))) {
                putOrDelete(CatalogueKeys.byLabel(facets.label(i), video), NOTHING, present);
            }
        }
    }

    private void indexPublication(VideoId video, Facets facets, boolean present) {
        if (facets.publishedAtMillis() != Facets.UNPUBLISHED) {
            putOrDelete(CatalogueKeys.byPublication(facets.publishedAtMillis(), video), NOTHING, present);
        }
    }

    /** Hides a video that was not hidden, or the reverse. */
    public void turnHidden(VideoId video, boolean hidden) {
        putOrDelete(CatalogueKeys.hidden(video), NOTHING, hidden);
        countCategory(detailsOf(video, store), hidden ? -1 : 1);
    }

    /** Categories are named in public, so a private or hidden video has no say in them. */
    private void countCategory(Details details, int by) {
        String category = Labels.fold(details.getCategory());
        if (!category.isEmpty() && !details.getPrivate()) {
            unsavedCategories.addTo(category, by);
        }
    }

    /** It must run before each commit that follows a change. */
    public void save() {
        unsavedCategories.forEach((category, by) -> {
            byte[] stored = store.get(CatalogueKeys.category(category));
            long videos = by + (stored == null ? 0 : ByteBuffer.wrap(stored).getLong());
            putOrDelete(
                    CatalogueKeys.category(category),
                    ByteBuffer.allocate(Long.BYTES).putLong(videos).array(),
                    videos > 0);
            if ((stored != null) != (videos > 0)) {
                categories = null;
            }
        });
        unsavedCategories.clear();
    }

    /** The categories of the videos that are neither private nor hidden, as of the last {@link #save}. */
    public Categories categories() {
        if (categories == null) {
            List<String> labels = new ArrayList<>();
            try (ByteStore.Scan scan =
                    store.scan(new byte[] {CatalogueKeys.CATEGORY}, new byte[] {CatalogueKeys.CATEGORY + 1})) {
                while (labels.size() < Categories.MAX_KEPT && scan.hasNext()) {
                    labels.add(CatalogueKeys.categoryOf(scan.next().key()));
                }
                categories = Categories.firstOf(labels.stream(), scan.hasNext());
            }
        }
        return categories;
    }

    private void putOrDelete(byte[] key, byte[] value, boolean keep) {
        if (keep) {
            store.put(key, value);
        } else {
            store.delete(key);
        }
    }
}
