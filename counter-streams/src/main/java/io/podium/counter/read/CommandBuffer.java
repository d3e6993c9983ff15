package io.podium.counter.read;

import io.podium.core.VideoId;
import io.podium.core.log.Partitioner;
import io.podium.core.log.ViewBatches;
import io.podium.core.proto.DeltasProto.Commands;
import io.podium.core.proto.DeltasProto.Delta;
import io.podium.core.proto.ViewsProto.Command;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;

/** Holds commands until the next drain. Tier 1 only gives them their epoch, so that they take effect in log time. */
final class CommandBuffer {
    private record Address(long epochEndMillis, int owner) {}

    private final Partitioner partitioner;
    private final Map<Address, List<Command>> waiting = new LinkedHashMap<>();
    private final long epochMillis;
    private long bytes;

    CommandBuffer(Partitioner partitioner, long epochMillis) {
        this.epochMillis = epochMillis;
        this.partitioner = partitioner;
    }

    void add(long epochEndMillis, Command command) {
        int owner = partitioner.ownerOf(VideoId.ofUtf8(command.getVideoId()));
        waiting.computeIfAbsent(new Address(epochEndMillis, owner), unused -> new ArrayList<>())
                .add(command);
        bytes += command.getSerializedSize();
    }

    long bytes() {
        return bytes;
    }

    void drain(ObjIntConsumer<Delta> out) {
        waiting.forEach((address, commands) -> {
            for (List<Command> part : ViewBatches.inRecordSizes(commands)) {
                Commands.Builder record = Commands.newBuilder()
                        .setEpochStartMillis(address.epochEndMillis() - epochMillis)
                        .setEpochEndMillis(address.epochEndMillis())
                        .addAllCommands(part);
                out.accept(Delta.newBuilder().setCommands(record).build(), address.owner());
            }
        });
        waiting.clear();
        bytes = 0;
    }
}
