package io.podium.api.lists;

/** How one read of the list store ended. */
public enum StoreRead {
    FOUND,
    /** The store has gone back, as after a failover to a replica that lagged. */
    OLDER,
    MISSING,
    FAILED
}
