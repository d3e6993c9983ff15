package io.podium.counter.tally;

import java.util.Arrays;

/** One video's amounts, summed by key. It is scratch space, and a sparse set: clearing it costs nothing. */
public final class Cells {
    /** By key, where it stands if it is present; else anything. */
    private final int[] places;

    private int[] keys = new int[16];
    private long[] amounts = new long[16];
    private int size;

    /** Keys run from 0 to {@code keySpace - 1}. */
    public Cells(int keySpace) {
        places = new int[keySpace];
    }

    public void add(int key, long amount) {
        int place = places[key];
        if (place < size && keys[place] == key) {
            amounts[place] += amount;
            return;
        }
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, 2 * size);
            amounts = Arrays.copyOf(amounts, 2 * size);
        }
        places[key] = size;
        keys[size] = key;
        amounts[size++] = amount;
    }

    /** How many different keys were added. */
    public int size() {
        return size;
    }

    /** The keys in the order of their first appearance. */
    public int key(int index) {
        return keys[index];
    }

    public long amount(int index) {
        return amounts[index];
    }

    public void clear() {
        size = 0;
    }
}
