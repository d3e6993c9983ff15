package io.podium.transfer.cell;

import java.text.Normalizer;
import java.util.Locale;

/** Compares names without regard to case, accents, spaces or punctuation. */
public final class Names {
    private Names() {}

    /** The same for {@code videoId}, {@code video_id} and {@code Video ID}. */
    public static String key(String name) {
        StringBuilder key = new StringBuilder();
        Normalizer.normalize(name, Normalizer.Form.NFKD)
                .toLowerCase(Locale.ROOT)
                .codePoints()
                .filter(Character::isLetterOrDigit)
                .forEach(key::appendCodePoint);
        return key.toString();
    }
}
