package io.podium.system.faults;

import static io.podium.system.kit.Deployment.TOPICS;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.catalogue.DetailsEdit;
import io.podium.core.log.Commands;
import io.podium.core.log.Partitioner;
import io.podium.core.log.ViewBatches;
import io.podium.core.log.VoidId;
import io.podium.core.proto.ViewsProto.Baseline;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.core.proto.ViewsProto.Details;
import io.podium.core.proto.ViewsProto.DetailsPart;
import io.podium.core.proto.ViewsProto.VoidSpan;
import io.podium.system.kit.Deployment;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Hides, unhides, voids, sets baselines and edits the catalogue among the traffic. The recount learns from the topic which of them landed. */
final class Administrator {
    static final Partitioner PARTITIONER = new Partitioner(Deployment.PARTITIONS);

    private static final VideoId ERASED = VideoId.of("video-12");
    private static final int DESCRIBED_VIDEOS = 60;

    private final List<VoidId> voids = new ArrayList<>();
    private final Producer<byte[], byte[]> producer;
    private final Random random;
    private volatile boolean everyCommand;

    Administrator(Producer<byte[], byte[]> producer, Random random) {
        this.producer = producer;
        this.random = random;
    }

    /** From now on it also does what release 0.1.0 cannot: it edits the catalogue, undoes and erases. */
    void describeAll() {
        everyCommand = true;
        send(IntStream.rangeClosed(1, DESCRIBED_VIDEOS).mapToObj(this::describe).toList());
    }

    /** Some videos are about to grow too old for the lists of the day's new ones. */
    private Command describe(int video) {
        Details details = Details.newBuilder()
                .setCategory(random.nextBoolean() ? "Music" : "News")
                .addTags(random.nextBoolean() ? "LIVE" : "cover")
                .setChannel(random.nextInt(4) == 0 ? "studio" : "street")
                .setPublishedAtMillis(Instant.now()
                        .minus(Duration.ofDays(1))
                        .plusSeconds(random.nextInt(-120, 240))
                        .toEpochMilli())
                .setRestricted(random.nextInt(5) == 0)
                .setPrivate(random.nextInt(10) == 0)
                .build();
        return new DetailsEdit(details, EnumSet.complementOf(EnumSet.of(DetailsPart.UNRECOGNIZED)))
                .into(Commands.on(VideoId.of("video-" + video)))
                .build();
    }

    void meddle() {
        Command.Builder command = Commands.on(VideoId.of("video-" + (1 + random.nextInt(12))));
        int country =
                random.nextBoolean() ? 0 : Country.parse("VN").orElseThrow().number();
        long fromMillis = System.currentTimeMillis()
                - random.nextLong(Duration.ofHours(30).toMillis());
        switch (random.nextInt(everyCommand ? 6 : 4)) {
            case 4 -> undoOne(command);
            case 5 -> command.setVideoId(ERASED.toByteString()).setErased(random.nextBoolean());
            case 0 ->
                command.setBaseline(Baseline.newBuilder().setCountry(country).setViews(random.nextInt(5000)));
            case 1 ->
                command.setVoidSpan(VoidSpan.newBuilder()
                        .setCountry(country)
                        .setFromMillis(fromMillis)
                        .setToMillis(fromMillis + Duration.ofHours(12).toMillis()));
            default -> command.setHidden(random.nextBoolean());
        }
        // Release 0.1.0 keeps nothing of what it voids, so its voids cannot be undone.
        if (command.hasVoidSpan() && everyCommand) {
            voids.add(VoidId.of(VideoId.ofUtf8(command.getVideoId()), command.getVoidSpan()));
        }
        send(List.of(command.build()));
        if (everyCommand) {
            send(List.of(describe(1 + random.nextInt(DESCRIBED_VIDEOS))));
        }
    }

    /** It may have been undone already, or have been lost with its producer. */
    private void undoOne(Command.Builder command) {
        if (voids.isEmpty()) {
            command.setHidden(false);
            return;
        }
        VoidId undone = voids.get(random.nextInt(voids.size()));
        command.setVideoId(undone.video().toByteString()).setUndo(undone.number());
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    void send(List<Command> commands) {
        commands.stream()
                .collect(Collectors.groupingBy(command -> PARTITIONER.ownerOf(Commands.check(command))))
                .forEach((owner, own) -> ViewBatches.encodeCommands(own)
                        .forEach(record -> producer.send(new ProducerRecord<>(TOPICS.views(), owner, null, record))));
    }
}
