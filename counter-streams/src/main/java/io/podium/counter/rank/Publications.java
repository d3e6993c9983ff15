package io.podium.counter.rank;

import io.podium.core.VideoId;
import java.util.Arrays;

/** When each leader of a list of new videos was published, by its number, so that ageing such a list reads no store. */
final class Publications {
    private final VideoNumbers numbers;
    private long[] publishedAtMillis = {};

    Publications(VideoNumbers numbers) {
        this.numbers = numbers;
    }

    void note(VideoId video, long millis) {
        int number = numbers.numberOf(video);
        if (number >= publishedAtMillis.length) {
            publishedAtMillis = Arrays.copyOf(publishedAtMillis, number + number / 2 + 16);
        }
        publishedAtMillis[number] = millis;
    }

    long of(int number) {
        return publishedAtMillis[number];
    }
}
