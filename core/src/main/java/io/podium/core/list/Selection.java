package io.podium.core.list;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/** Finds the first few of many things without sorting the rest. The things are numbered from 0, and no two may tie. */
public final class Selection {
    private Selection() {}

    /** The numbers below {@code size}, with the one that belongs at this place there, and those that come first before it. */
    public static int[] partition(int size, int place, IntBinaryOperator order) {
        int[] numbers = IntStream.range(0, size).toArray();
        arrange(numbers, 0, size, place, place + 1, order);
        return numbers;
    }

    /** The first {@code count} of the numbers below {@code size}, in order. */
    static int[] first(int size, int count, IntBinaryOperator order) {
        int[] numbers = IntStream.range(0, size).toArray();
        arrange(numbers, 0, size, 0, count, order);
        return Arrays.copyOf(numbers, count);
    }

    /** Quicksort, of only the parts that hold a wanted place. The pivot is random, since clients choose the ids. */
    private static void arrange(
            int[] numbers, int from, int to, int wantedFrom, int wantedTo, IntBinaryOperator order) {
        if (to - from < 2 || to <= wantedFrom || from >= wantedTo) {
            return;
        }
        int drawn = ThreadLocalRandom.current().nextInt(from, to);
        int pivot = numbers[drawn];
        numbers[drawn] = numbers[to - 1];
        int split = from;
        for (int i = from; i < to - 1; i++) {
            int number = numbers[i];
            numbers[i] = numbers[split];
            numbers[split] = number;
            split += order.applyAsInt(number, pivot) >>> 31;
        }
        numbers[to - 1] = numbers[split];
        numbers[split] = pivot;
        arrange(numbers, from, split, wantedFrom, wantedTo, order);
        arrange(numbers, split + 1, to, wantedFrom, wantedTo, order);
    }
}
