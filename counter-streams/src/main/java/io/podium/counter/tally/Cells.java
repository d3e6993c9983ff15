package io.podium.counter.tally;

/** One video's amounts, summed by key. It is scratch space: clearing costs only as much as was added. */
public final class Cells {
    private final long[] amounts;
    private final boolean[] present;
    private final int[] keys;
    private int size;

    /** Keys run from 0 to {@code keySpace - 1}. */
    public Cells(int keySpace) {
        amounts = new long[keySpace];
        present = new boolean[keySpace];
        keys = new int[keySpace];
    }

    public void add(int key, long amount) {
        if (!present[key]) {
            present[key] = true;
            keys[size++] = key;
        }
        amounts[key] += amount;
    }

    /** How many different keys were added. */
    public int size() {
        return size;
    }

    /** The keys in the order of their first appearance. */
    public int key(int index) {
        return keys[index];
    }

    public long amountOf(int key) {
        return amounts[key];
    }

    public void clear() {
        for (int i = 0; i < size; i++) {
            amounts[keys[i]] = 0;
            present[keys[i]] = false;
        }
        size = 0;
    }
}
