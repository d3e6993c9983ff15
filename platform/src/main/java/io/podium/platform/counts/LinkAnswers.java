package io.podium.platform.counts;

import com.google.protobuf.ByteString;
import io.podium.core.VideoId;
import io.podium.core.count.PartitionProgress;
import io.podium.core.count.VideoCount;
import io.podium.core.list.ListReply;
import io.podium.core.list.TopKList;
import io.podium.core.proto.QueriesProto;
import io.podium.core.proto.QueriesProto.Answer;
import java.time.Instant;
import java.util.List;

/** Converts a counter's answers to and from their form on the link. */
public final class LinkAnswers {
    private LinkAnswers() {}

    public static Answer ofCounts(List<VideoCount> counts) {
        Answer.Builder answer = Answer.newBuilder();
        for (VideoCount count : counts) {
            answer.addCountsBuilder()
                    .setVideoId(count.video().toByteString())
                    .setHour(count.hour())
                    .setDay(count.day())
                    .setWeek(count.week())
                    .setMonth(count.month())
                    .setAllTime(count.allTime())
                    .setToMillis(count.to().toEpochMilli());
        }
        return answer.build();
    }

    static List<VideoCount> counts(Answer answer) {
        return answer.getCountsList().stream()
                .map(count -> new VideoCount(
                        VideoId.ofUtf8(count.getVideoId()),
                        count.getHour(),
                        count.getDay(),
                        count.getWeek(),
                        count.getMonth(),
                        count.getAllTime(),
                        Instant.ofEpochMilli(count.getToMillis())))
                .toList();
    }

    public static Answer ofLists(List<TopKList> lists) {
        Answer.Builder answer = Answer.newBuilder();
        lists.forEach(list -> answer.addLists(ByteString.copyFrom(list.encode())));
        return answer.build();
    }

    static List<TopKList> lists(Answer answer) {
        return answer.getListsList().stream()
                .map(list -> TopKList.decode(list.toByteArray()))
                .toList();
    }

    public static Answer ofReply(ListReply reply) {
        if (reply instanceof ListReply.Refused refused) {
            return Answer.newBuilder().setRefusal(refused.reason()).build();
        }
        return ofLists(reply instanceof ListReply.Ready ready ? List.of(ready.list()) : List.of());
    }

    static ListReply reply(Answer answer) {
        if (!answer.getRefusal().isEmpty()) {
            return new ListReply.Refused(answer.getRefusal());
        }
        return answer.getListsCount() == 0
                ? new ListReply.Starting()
                : new ListReply.Ready(lists(answer).get(0));
    }

    public static Answer ofProgress(List<PartitionProgress> partitions) {
        Answer.Builder answer = Answer.newBuilder();
        for (PartitionProgress progress : partitions) {
            QueriesProto.PartitionProgress.Builder proto = answer.addProgressBuilder()
                    .setPartition(progress.partition())
                    .addAllIncidents(progress.incidents());
            if (progress.viewsReadTo() != null) {
                proto.setViewsReadToMillis(progress.viewsReadTo().toEpochMilli());
            }
            if (progress.countedTo() != null) {
                proto.setCountedToMillis(progress.countedTo().toEpochMilli());
            }
        }
        return answer.build();
    }

    static List<PartitionProgress> progress(Answer answer) {
        return answer.getProgressList().stream()
                .map(proto -> new PartitionProgress(
                        proto.getPartition(),
                        proto.hasViewsReadToMillis() ? Instant.ofEpochMilli(proto.getViewsReadToMillis()) : null,
                        proto.hasCountedToMillis() ? Instant.ofEpochMilli(proto.getCountedToMillis()) : null,
                        proto.getIncidentsList()))
                .toList();
    }
}
