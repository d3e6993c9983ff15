package io.podium.news.common.source;

import io.podium.news.common.text.PlainText;
import java.text.Normalizer;
import java.util.Locale;

/** A topic: {@code thoi-su} for "Thời sự". Names that differ in case, diacritics or punctuation are one topic. */
public record Topic(String slug, String name) {
    public static final Topic GENERAL = new Topic("general", "General");

    private static final int MAX_CHARACTERS = 60;

    /** A blank name is {@link #GENERAL}. */
    public static Topic named(String written) {
        String name = PlainText.line(written, MAX_CHARACTERS);
        if (name.isEmpty()) {
            return GENERAL;
        }
        String slug = slugOf(name);
        if (slug.isEmpty()) {
            throw new IllegalArgumentException("the topic must hold a letter or a digit");
        }
        return new Topic(slug, name);
    }

    public static String slugOf(String name) {
        String lower = Normalizer.normalize(name.toLowerCase(Locale.ROOT), Normalizer.Form.NFD);
        String plain = lower.replaceAll("(?<=\\p{IsLatin})\\p{M}+", "").replace('đ', 'd');
        return Normalizer.normalize(plain, Normalizer.Form.NFC)
                .replaceAll("[^\\p{L}\\p{M}\\p{N}]+", "-")
                .replaceAll("^-|-$", "");
    }
}
