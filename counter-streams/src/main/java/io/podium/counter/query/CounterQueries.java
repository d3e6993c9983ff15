package io.podium.counter.query;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.count.PartitionProgress;
import io.podium.core.count.VideoCount;
import io.podium.core.count.VideoCounts;
import io.podium.core.list.ListReply;
import io.podium.core.list.TopKList;
import io.podium.core.list.WantedList;
import io.podium.core.log.Partitioner;
import io.podium.core.log.Topics;
import io.podium.core.proto.BackupProto.BackupHeader;
import io.podium.core.proto.CounterProto.Coverage;
import io.podium.core.proto.QueriesProto.Answer;
import io.podium.core.proto.QueriesProto.Query;
import io.podium.core.proto.QueriesProto.ScanPage;
import io.podium.core.proto.QueriesProto.ScanQuestion;
import io.podium.core.proto.ViewsProto.Details;
import io.podium.counter.streams.Wiring;
import io.podium.platform.counts.CounterLinkSettings;
import io.podium.platform.counts.RemoteVideoCounts;
import io.podium.platform.kafka.FactsLog;
import io.podium.platform.kafka.Namespace;
import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsMetadata;
import org.apache.kafka.streams.errors.InvalidStateStoreException;
import org.jspecify.annotations.Nullable;

/** Answers for all of the counters: from this one if it owns the video, else from the owner, else from a standby. */
public final class CounterQueries implements VideoCounts, AutoCloseable {
    private final Supplier<KafkaStreams> streams;
    private final Partitioner partitioner;
    private final FactsLog facts;
    private final Gatherer gatherer;
    private final BackupSources backups;
    private final Topics topics;
    private final LocalQueries local;
    private final ChannelReads channels;
    private final RemoteVideoCounts link;
    private final @Nullable URI self;

    /** Tells {@code onDamage} when a query meets a damaged store. */
    public CounterQueries(
            Supplier<KafkaStreams> streams,
            Wiring.Host process,
            Consumer<Throwable> onDamage,
            Namespace namespace,
            FactsLog facts,
            Supplier<Coverage> coverage,
            long epochMillis,
            CounterLinkSettings link,
            @Nullable URI self,
            Clock clock) {
        this.streams = streams;
        this.partitioner = namespace.partitioner();
        this.topics = namespace.topics();
        this.facts = facts;
        this.gatherer = new Gatherer(partitioner, TopKList.MAX_K, coverage, this::askPartition);
        this.backups =
                new BackupSources(partitioner.partitions(), epochMillis, clock, this::backupHeader, this::askPartition);
        this.local = new LocalQueries(new LocalState(streams, process, onDamage, clock), partitioner);
        this.link = new RemoteVideoCounts(link);
        this.self = self;
        this.channels = new ChannelReads(this, partitioner.partitions());
    }

    /** This process's own state only, for another counter's question. */
    VideoCounts local() {
        return local;
    }

    @Override
    public CompletableFuture<List<VideoCount>> counts(List<VideoId> videos, Country country) {
        return ByOwner.ask(
                partitioner::ownerOf,
                videos,
                (partition, owned) -> ask(partition, counter -> counter.counts(owned, country)));
    }

    @Override
    public CompletableFuture<List<Details>> details(List<VideoId> videos) {
        return ByOwner.ask(
                partitioner::ownerOf, videos, (partition, owned) -> ask(partition, counter -> counter.details(owned)));
    }

    @Override
    public CompletableFuture<ScanPage> scan(ScanQuestion question) {
        return ask(question.getPartition(), counter -> counter.scan(question));
    }

    /** A channel that is in use is still counted on the spot, until its live list is ready or if there is no room for one. */
    @Override
    public CompletableFuture<ListReply> list(WantedList wanted, boolean inUse) {
        if (!inUse) {
            return channels.count(wanted)
                    .thenCompose(counted -> counted.map(CounterQueries::ready).orElseGet(() -> live(wanted)));
        }
        return live(wanted)
                .thenCompose(reply -> reply instanceof ListReply.Ready
                        ? CompletableFuture.completedFuture(reply)
                        : channels.count(wanted)
                                .thenApply(counted -> counted.<ListReply>map(ListReply.Ready::new)
                                        .orElse(reply)));
    }

    private static CompletableFuture<ListReply> ready(TopKList list) {
        return CompletableFuture.completedFuture(new ListReply.Ready(list));
    }

    private CompletableFuture<ListReply> live(WantedList wanted) {
        return askOwner(
                new TopicPartition(topics.partials(), wanted.key().window().number()),
                counter -> counter.list(wanted, true));
    }

    @Override
    public CompletableFuture<List<TopKList>> share(WantedList wanted, int partition) {
        return askOwner(new TopicPartition(topics.deltas(), partition), counter -> counter.share(wanted, partition));
    }

    /** Only the task that reads a partition of {@code views} answers, since a standby may lack the latest import. */
    @Override
    public CompletableFuture<List<Boolean>> imported(List<View> views) {
        return ByOwner.ask(
                partitioner::partitionOf,
                facts.sessionKey().rehash(views),
                (partition, owned) ->
                        askOwner(new TopicPartition(topics.views(), partition), counter -> counter.imported(owned)));
    }

    @Override
    public CompletableFuture<Answer> ask(Query query) {
        if (query.hasBackup() && facts.isRestoring()) {
            return CompletableFuture.completedFuture(Answer.newBuilder()
                    .setRefusal("The namespace is being restored. Finish that first.")
                    .build());
        }
        return query.hasBackup() ? backups.ask(query.getBackup()) : gatherer.ask(query);
    }

    /** A namespace with no days has no zone to pass on. */
    private BackupHeader.Builder backupHeader(List<Answer> parts) {
        return BackupHeader.newBuilder()
                .setSessionKey(facts.sessionKey().stored())
                .setCoverage(gatherer.coverage(parts).toBuilder()
                        .setZone(facts.current().getZone()));
    }

    /** A standby has the stores, but neither the charts nor the backups. */
    private CompletableFuture<Answer> askPartition(Query query) {
        String topic = query.hasBackup() && BackupSources.isForReader(query) ? topics.views() : topics.deltas();
        return query.hasCharts() || query.hasBackup()
                ? askOwner(new TopicPartition(topic, query.getPartition()), counter -> counter.ask(query))
                : ask(query.getPartition(), counter -> counter.ask(query));
    }

    /** Asks the counter whose task reads this input, and never a standby. */
    private <T> CompletableFuture<T> askOwner(
            TopicPartition input, Function<VideoCounts, CompletableFuture<T>> question) {
        return question.apply(local.asOwnerOnly()).exceptionallyCompose(notHere -> {
            CompletableFuture<T> answer = CompletableFuture.failedFuture(notHere);
            for (VideoCounts owner : peersWith(input, StreamsMetadata::topicPartitions)) {
                answer = answer.exceptionallyCompose(failure -> question.apply(owner));
            }
            return answer;
        });
    }

    private <T> CompletableFuture<T> ask(int partition, Function<VideoCounts, CompletableFuture<T>> question) {
        CompletableFuture<T> answer = askOwner(new TopicPartition(topics.deltas(), partition), question)
                .exceptionallyCompose(failure -> question.apply(local));
        for (VideoCounts standby :
                peersWith(new TopicPartition(topics.deltas(), partition), StreamsMetadata::standbyTopicPartitions)) {
            answer = answer.exceptionallyCompose(failure -> question.apply(standby));
        }
        return answer;
    }

    @Override
    public CompletableFuture<List<PartitionProgress>> progress() {
        CompletableFuture<List<PartitionProgress>> all = local.progress();
        for (VideoCounts peer : peers().map(this::client).toList()) {
            all = all.thenCombine(peer.progress().exceptionally(down -> List.of()), CounterQueries::furthest);
        }
        return all;
    }

    private static List<PartitionProgress> furthest(List<PartitionProgress> known, List<PartitionProgress> more) {
        return more.size() != known.size()
                ? known
                : IntStream.range(0, known.size())
                        .mapToObj(i -> new PartitionProgress(
                                i,
                                later(known.get(i).viewsReadTo(), more.get(i).viewsReadTo()),
                                later(known.get(i).countedTo(), more.get(i).countedTo()),
                                Stream.concat(known.get(i).incidents().stream(), more.get(i).incidents().stream())
                                        .distinct()
                                        .toList()))
                        .toList();
    }

    private static @Nullable Instant later(@Nullable Instant a, @Nullable Instant b) {
        return a == null || (b != null && b.isAfter(a)) ? b : a;
    }

    private List<VideoCounts> peersWith(TopicPartition input, Function<StreamsMetadata, Set<TopicPartition>> assigned) {
        return peers().filter(peer -> assigned.apply(peer).contains(input))
                .map(this::client)
                .toList();
    }

    private Stream<StreamsMetadata> peers() {
        URI own = self;
        if (own == null) {
            return Stream.empty();
        }
        try {
            return streams.get().metadataForAllStreamsClients().stream()
                    .filter(peer -> !(peer.host().equals(own.getHost()) && peer.port() == own.getPort()));
        } catch (InvalidStateStoreException | IllegalStateException notRunning) {
            return Stream.empty();
        }
    }

    private VideoCounts client(StreamsMetadata peer) {
        String host = peer.host().contains(":") ? "[" + peer.host() + "]" : peer.host();
        return link.peer(URI.create("http://" + host + ":" + peer.port()));
    }

    @Override
    public void close() {
        local.close();
    }
}
