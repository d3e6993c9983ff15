package io.podium.cli.admin;

import io.podium.core.View;
import io.podium.core.log.ViewBatches;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.core.proto.ViewsProto.Details;
import io.podium.core.proto.ViewsProto.ViewBatch;
import io.podium.transfer.plan.ImportPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;

/** Sends a plan in batches, one at a time, which keeps each video's commands in order. */
final class Upload {
    static final String PATH = "/v1/admin/import";

    private static final int MAX_COMMAND_WORK = 10_000;
    private static final int MAX_COMMAND_BYTES = 512 << 10;
    /** The counter also looks an imported view up among the earlier ones, and stores it. */
    private static final int WORK_OF_A_VIEW = 3;

    /** The video takes its views out of its old lists, and into the new ones. */
    private static final int WORK_OF_DETAILS = 8;

    private static final int DAYS_PER_WORK = 2;

    private final AdminClient admin;
    private final ImportThrottle throttle;
    private final LongConsumer progress;
    private final List<Command> commands = new ArrayList<>();
    private final List<View> views = new ArrayList<>();
    private int commandBytes;
    /** The counter writes an entry of its index for each label. */
    private long commandWork;

    private long sent;

    Upload(AdminClient admin, ImportThrottle throttle, LongConsumer progress) {
        this.admin = admin;
        this.throttle = throttle;
        this.progress = progress;
    }

    /** Returns once everything is durable. */
    void send(ImportPlan plan) {
        plan.load(this::addCommand, this::addView);
        flush();
    }

    private void addCommand(Command command) {
        commands.add(command);
        commandBytes += command.getSerializedSize();
        commandWork += (command.hasDetails() ? WORK_OF_DETAILS : 1)
                + labelsOf(command.getDetails())
                + command.getRollup().getDaysCount() / DAYS_PER_WORK;
        if (commandWork >= MAX_COMMAND_WORK || commandBytes >= MAX_COMMAND_BYTES) {
            flush();
        }
    }

    private static int labelsOf(Details details) {
        return details.getTagsCount()
                + (details.getCategory().isEmpty() ? 0 : 1)
                + (details.getChannel().isEmpty() ? 0 : 1)
                + (details.hasPublishedAtMillis() ? 1 : 0);
    }

    private void addView(View view) {
        views.add(view);
        if (views.size() == ViewBatches.MAX_VIEWS) {
            flush();
        }
    }

    private void flush() {
        if (!commands.isEmpty()) {
            post(ViewBatch.newBuilder().addAllCommands(commands).build().toByteArray(), commands.size(), commandWork);
            commands.clear();
            commandBytes = 0;
            commandWork = 0;
        }
        if (!views.isEmpty()) {
            post(ViewBatches.encodeImported(views), views.size(), (long) WORK_OF_A_VIEW * views.size());
            views.clear();
        }
    }

    private void post(byte[] batch, int items, long work) {
        throttle.admit(work);
        admin.write("POST", PATH, "application/x-protobuf", batch);
        sent += items;
        progress.accept(sent);
    }
}
