package io.podium.counter.step;

import io.podium.core.Window;
import io.podium.core.proto.DeltasProto.Commands;
import io.podium.core.proto.DeltasProto.Counts;
import io.podium.core.proto.DeltasProto.Page;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.counter.journal.Horizon;
import io.podium.counter.journal.PageKeys;
import io.podium.counter.tally.ByteStore;
import io.podium.counter.tally.LogTime;
import io.podium.counter.tally.Pages;
import io.podium.counter.tally.Tally;
import io.podium.counter.totals.Changes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Applies one slice of the inbox: some counts, some commands, or a single void or correction. The minutes that leave a
 * window at the horizon must have been subtracted already, or their late views would be subtracted without being added.
 */
final class DeltaSlice implements Inbox.Slice {

    /** New details cost about as much as this many videos' counts, since each label has an entry in the index. */
    private static final int WORK_OF_DETAILS = 16;

    private final Projections projections;
    private final Horizon horizon;
    private final int sliceVideos;
    private final Changes changes;
    private final Map<Long, Tally> minutes = new TreeMap<>();
    private final Map<Long, Tally> hours = new TreeMap<>();
    private final List<Command> commands = new ArrayList<>();
    private Inbox.@Nullable Kind kind;
    private long commandWork;
    private boolean passedByTheMonth;

    DeltaSlice(Projections projections, Horizon horizon, int sliceVideos) {
        this.projections = projections;
        this.horizon = horizon;
        this.sliceVideos = sliceVideos;
        this.changes = new Changes(sliceVideos);
    }

    /** How many videos' counts it holds. */
    int videos() {
        return changes.videoCount();
    }

    @Override
    public boolean take(Inbox.Kind itemKind, byte[] value) {
        if (kind != null && (kind != itemKind || isFull())) {
            return false;
        }
        kind = itemKind;
        switch (itemKind) {
            case COUNTS ->
                ByteStore.parse(Counts.parser(), value).getPagesList().forEach(this::add);
            case COMMANDS -> {
                for (Command command : ByteStore.parse(Commands.parser(), value).getCommandsList()) {
                    commands.add(command);
                    commandWork += command.hasDetails() ? WORK_OF_DETAILS : 1;
                }
            }
            case VOID, CORRECTION -> commands.add(ByteStore.parse(Command.parser(), value));
        }
        return true;
    }

    private boolean isFull() {
        return kind == Inbox.Kind.VOID
                || kind == Inbox.Kind.CORRECTION
                || changes.isFull()
                || commandWork >= sliceVideos;
    }

    private void add(Page page) {
        long minute = page.getTimeMillis();
        changes.add(page, Changes.windowsCovering(minute, horizon.toMillis()));
        if (minute >= horizon.from(Window.DAY)) {
            Pages.addTo(minutes.computeIfAbsent(minute, unused -> new Tally()), page, 0, 1);
        } else if (minute >= horizon.settledFrom(Window.MONTH)) {
            // Until time has settled, a window that has passed it may come back for it.
            passedByTheMonth |= minute < horizon.from(Window.MONTH);
            long time = minute >= horizon.settledFrom(Window.DAY) ? minute : LogTime.floor(minute, LogTime.HOUR);
            Pages.addTo(hours.computeIfAbsent(time, unused -> new Tally()), page, 0, 1);
        }
    }

    @Override
    public boolean apply() {
        if (kind == Inbox.Kind.CORRECTION) {
            return projections.corrections().apply(commands.get(0), horizon);
        }
        if (kind == Inbox.Kind.VOID) {
            projections.corrections().noteVoid(commands.get(0), horizon.toMillis());
            return projections.voids().apply(commands.get(0), horizon.toMillis());
        }
        // Its page must land behind the month's cursor, or it would be subtracted without having been added.
        if (passedByTheMonth && !projections.expiry().monthIsCurrent(horizon)) {
            projections.expiry().expireHours(horizon);
            return false;
        }
        minutes.forEach((minute, tally) -> projections.pages().append(PageKeys.MINUTE, minute, PageKeys.RAW, tally));
        hours.forEach((time, tally) -> projections.pages().append(PageKeys.HOUR, time, PageKeys.RAW, tally));
        projections.totals().apply(changes);
        projections.totals().apply(commands);
        return true;
    }
}
