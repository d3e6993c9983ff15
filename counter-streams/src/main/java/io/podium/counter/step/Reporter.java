package io.podium.counter.step;

import io.podium.core.Window;
import io.podium.core.list.Categories;
import io.podium.core.proto.CounterProto.PartialReport;
import io.podium.counter.catalogue.Catalogue;
import io.podium.counter.rank.Boards;
import java.util.List;
import java.util.function.Consumer;

/** Tells the merge what has changed in one window's leaders, in rounds. The first round after a start holds everything. */
final class Reporter {

    private final int source;
    private final Window window;
    private final Boards boards;
    private final Catalogue catalogue;
    private Categories reportedCategories = Categories.NONE;
    private long reportedMillis;
    private long sequence;
    private boolean sendAll = true;

    Reporter(int source, Window window, Boards boards, Catalogue catalogue) {
        this.source = source;
        this.window = window;
        this.boards = boards;
        this.catalogue = catalogue;
    }

    Window window() {
        return window;
    }

    boolean isDue(long toMillis) {
        return reportedMillis < toMillis;
    }

    /** Reports again without waiting for the next step, with everything or with what has changed. */
    void repeat(boolean all) {
        reportedMillis = 0;
        sendAll |= all;
    }

    void report(long toMillis, Consumer<PartialReport> out) {
        List<PartialReport.Builder> parts = boards.report(window, sendAll);
        Categories categories = catalogue.categories();
        if (!categories.equals(sendAll ? Categories.NONE : reportedCategories)) {
            parts.add(PartialReport.newBuilder().setCategories(categories.toProto()));
        }
        reportedCategories = categories;
        parts.get(0).setReset(sendAll);
        parts.get(parts.size() - 1).setLast(true);
        for (PartialReport.Builder part : parts) {
            out.accept(part.setSource(source)
                    .setWindow(window.number())
                    .setToMillis(toMillis)
                    .setSequence(sequence++)
                    .build());
        }
        reportedMillis = toMillis;
        sendAll = false;
    }
}
