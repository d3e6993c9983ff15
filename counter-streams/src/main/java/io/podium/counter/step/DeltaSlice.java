package io.podium.counter.step;

import io.podium.core.VideoId;
import io.podium.core.log.VoidId;
import io.podium.core.proto.DeltasProto.Commands;
import io.podium.core.proto.DeltasProto.Counts;
import io.podium.core.proto.DeltasProto.Page;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.core.proto.ViewsProto.DayViews;
import io.podium.counter.journal.Horizon;
import io.podium.counter.journal.Postings;
import io.podium.counter.journal.Rollups;
import io.podium.counter.tally.ByteStore;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Applies one slice of the inbox: some counts, some commands, or a single command that takes views out or puts them back.
 * The minutes that leave a window at the horizon must have been subtracted already, or their late views would be
 * subtracted without being added.
 */
final class DeltaSlice implements Inbox.Slice {
    /** New details cost about as much as this many videos' counts, since each label has an entry in the index. */
    private static final int WORK_OF_DETAILS = 16;

    private static final int DAYS_PER_VIDEO = 4;

    private final Projections projections;
    private final Horizon horizon;
    private final Postings postings;
    private final List<Command> commands = new ArrayList<>();
    private final Rollups rollups = new Rollups();
    private Inbox.@Nullable Kind kind;
    private long commandWork;

    DeltaSlice(Projections projections, Horizon horizon) {
        this.projections = projections;
        this.horizon = horizon;
        this.postings = projections.postings(horizon);
    }

    /** How many videos' counts it holds. */
    int videos() {
        return postings.videoCount();
    }

    @Override
    public boolean take(Inbox.Kind itemKind, long epochEndMillis, byte[] value) {
        if (kind != null
                && (kind != itemKind || isSingle() || postings.isFull() || commandWork >= projections.sliceVideos())) {
            return false;
        }
        kind = itemKind;
        switch (itemKind) {
            case COUNTS -> add(ByteStore.parse(Counts.parser(), value));
            case COMMANDS -> {
                for (Command command : ByteStore.parse(Commands.parser(), value).getCommandsList()) {
                    VideoId video = VideoId.ofUtf8(command.getVideoId());
                    if (!command.hasRollup()) {
                        commands.add(command);
                    } else if (!projections.erasures().has(video)) {
                        rollups.add(
                                video,
                                command.getRollup(),
                                projections.history().dayOf(epochEndMillis - 1));
                    }
                    commandWork += workOf(command);
                }
            }
            case REMOVAL, CORRECTION -> commands.add(ByteStore.parse(Command.parser(), value));
        }
        return true;
    }

    private static int workOf(Command command) {
        int days = command.getRollup().getDaysCount()
                + command.getSavedDays().getCounted().getDaysCount()
                + command.getSavedDays().getRolledUp().getDaysCount();
        return command.hasDetails() ? WORK_OF_DETAILS : 1 + days / DAYS_PER_VIDEO;
    }

    private boolean isSingle() {
        return kind == Inbox.Kind.REMOVAL || kind == Inbox.Kind.CORRECTION;
    }

    private void add(Counts counts) {
        for (Page whole : counts.getPagesList()) {
            Page page = projections.erasures().filter(whole);
            switch (counts.getOrigin()) {
                case ORIGIN_RESTORED_BUCKETS -> postings.addToWindows(page, 0);
                case ORIGIN_RESTORED_TOTALS -> postings.addToAllTime(page);
                default -> postings.add(page);
            }
        }
    }

    @Override
    public boolean apply() {
        boolean mayReachPastTheWeek = isSingle() || postings.reachesPastTheWeek() || !rollups.isEmpty();
        if (mayReachPastTheWeek && !projections.expiry().hoursAreCurrent(horizon)) {
            projections.expiry().expireHours(horizon);
            return false;
        }
        if (kind == Inbox.Kind.COMMANDS) {
            applyCommands();
            return true;
        }
        boolean done = !isSingle() || applySingle(commands.get(0));
        postings.apply();
        return done;
    }

    private boolean applySingle(Command command) {
        VideoId video = VideoId.ofUtf8(command.getVideoId());
        if (projections.erasures().has(video) && !command.hasErased()) {
            return true;
        }
        if (command.hasCorrection()) {
            projections.corrections().apply(video, command.getCorrection(), () -> projections.postings(horizon));
            return true;
        }
        projections.corrections().noteVoid(video, horizon.toMillis());
        return switch (command.getChangeCase()) {
            case ERASED -> projections.erasures().apply(video, command);
            case UNDO -> projections.voids().undo(new VoidId(video, command.getUndo()), postings);
            default -> projections.voids().apply(video, command.getVoidSpan(), postings);
        };
    }

    private void applyCommands() {
        List<Command> edits = new ArrayList<>();
        for (Command command : commands) {
            VideoId video = VideoId.ofUtf8(command.getVideoId());
            if (!projections.erasures().has(video)) {
                switch (command.getChangeCase()) {
                    case SAVED_ERASURE -> projections.erasures().ignore(video);
                    case SAVED_VOID -> projections.voids().restore(command.getSavedVoid());
                    case SAVED_DAYS -> {
                        restore(video, command.getSavedDays().getCounted(), false);
                        restore(video, command.getSavedDays().getRolledUp(), true);
                    }
                    default -> edits.add(command);
                }
            }
        }
        projections.totals().apply(edits);
        rollups.postTo(postings, projections.history());
        postings.applyImported();
    }

    private void restore(VideoId video, DayViews days, boolean rollup) {
        for (int i = 0; i < days.getDaysCount(); i++) {
            postings.addToDay(video, days.getDays(i), rollup, days.getCountries(i), days.getViews(i));
        }
    }
}
