package io.podium.transfer.plan;

/** How to combine rows that give a total for the same video and country. */
public enum Duplicates {
    MAX,
    SUM,
    LAST;

    long combine(long earlier, long later) {
        return switch (this) {
            case MAX -> Math.max(earlier, later);
            case SUM -> earlier + later;
            case LAST -> later;
        };
    }
}
