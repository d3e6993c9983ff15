package io.podium.platform.lists;

import io.podium.core.list.InMemoryListStore;
import io.podium.core.list.ListStore;

class InMemoryListStoreTest extends ListStoreContract {
    private final ListStore store = new InMemoryListStore();

    @Override
    ListStore store() {
        return store;
    }
}
