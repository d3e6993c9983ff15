package io.podium.counter.sim;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.log.Commands;
import io.podium.core.log.VoidId;
import io.podium.core.proto.ViewsProto.Baseline;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.core.proto.ViewsProto.Correction;
import io.podium.core.proto.ViewsProto.DayViews;
import io.podium.core.proto.ViewsProto.Details;
import io.podium.core.proto.ViewsProto.VoidSpan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** Weeks of traffic from a seed: Zipf bursts with ties, repeats and late views; silence; partitions that stall; and an administrator who hides, voids, undoes, erases, imports and corrects. */
public final class RandomHistory {
    public static final int VIDEOS = 120;
    private static final Duration MAX_AGE = Duration.ofDays(2);
    private static final List<Country> COUNTRIES = Stream.of("VN", "US", "XK", "??")
            .map(code -> Country.parse(code).orElse(Country.WORLD))
            .toList();
    private static final List<Duration> GAPS = Stream.of(
                    "1s", "4s", "7s", "50s", "3m", "25m", "61m", "5h", "23h", "96h")
            .map(gap -> Duration.parse("PT" + gap))
            .toList();
    private static final List<Duration> DELAYS = Stream.of("0s", "0s", "0s", "2m", "65m", "26h", "48h", "167h", "740h")
            .map(delay -> Duration.parse("PT" + delay))
            .toList();

    private Simulation world;
    private final Random random;
    private Runnable mischief;
    private boolean correcting = true;
    private final List<VideoId> hidden = new ArrayList<>();
    private final List<View> posted = new ArrayList<>();
    private final Set<List<Object>> tooOld = new HashSet<>();
    private final List<Command> voids = new ArrayList<>();
    private final List<VideoId> erased = new ArrayList<>();
    private final List<View> imported = new ArrayList<>();

    /** {@code mischief} runs between ticks, while work is under way. */
    public RandomHistory(Simulation world, Random random, Runnable mischief) {
        this.world = world;
        this.random = random;
        this.mischief = mischief;
    }

    /** Goes on with another counter, to which players send their old views again. The old archive's corrections end. */
    public void moveTo(Simulation successor, Runnable newMischief) {
        world = successor;
        mischief = newMischief;
        correcting = false;
        retryLate();
        imported.forEach(world::importView);
    }

    public void play(Duration length) {
        long endMillis = world.nowMillis() + length.toMillis();
        while (world.nowMillis() < endMillis) {
            burst();
            world.pass(pick(GAPS));
            int stalled = random.nextInt(3 * world.nodes());
            for (int ticks = random.nextInt(12); ticks > 0; ticks--) {
                world.tick(node -> node != stalled && random.nextInt(4) > 0);
                mischief.run();
            }
            if (random.nextBoolean()) {
                while (world.tick(node -> node != stalled)) {
                    mischief.run();
                }
            }
        }
    }

    /** A short run with every clock ahead, in which some work may be left undone. No administrator touches its videos. */
    public void runAhead(Duration error) {
        world.run(Duration.ofSeconds(1));
        long fromMillis = world.trueMillis();
        world.blur(fromMillis, fromMillis + 200_000);
        world.setClockError(error);
        for (int round = 0; round < 4; round++) {
            world.post(List.of(
                    new View(VideoId.of("early" + round), random.nextLong(), pick(COUNTRIES), world.nowMillis())));
            world.importView(new View(
                    VideoId.of("imported"),
                    random.nextLong(),
                    pick(COUNTRIES),
                    fromMillis - random.nextInt(90_000_000)));
            world.command(Commands.on(VideoId.of("early0")).setHidden(random.nextBoolean()));
            world.pass(Duration.ofSeconds(5));
            for (int ticks = random.nextInt(round == 0 ? 300 : 30); ticks > 0; ticks--) {
                world.tick(node -> random.nextInt(8) > 0);
                mischief.run();
            }
        }
        world.setClockError(Duration.ZERO);
        world.pass(Duration.ofSeconds(15));
        while (world.tick(node -> random.nextInt(8) > 0)) {
            mischief.run();
        }
    }

    /** Each burst has its own favourites and its own sessions. */
    private void burst() {
        int favourite = random.nextInt(VIDEOS);
        long firstSession = random.nextLong();
        long delayMillis = pick(DELAYS).toMillis();
        for (int part = random.nextInt(3); part >= 0; part--) {
            List<View> views = new ArrayList<>();
            for (int i = random.nextInt(60); i > 0; i--) {
                int zipfRank = (int) Math.pow(VIDEOS, random.nextDouble());
                views.add(new View(
                        id((favourite + zipfRank) % VIDEOS),
                        firstSession + random.nextInt(25),
                        pick(COUNTRIES),
                        world.nowMillis() + 5000 - random.nextInt(130_000) - (random.nextBoolean() ? delayMillis : 0),
                        i % 3));
            }
            // Ingest refuses a view that is too old, so of those the counter need not know a repeat when it sees one.
            views.removeIf(view -> view.viewedAtMillis() < world.nowMillis() - MAX_AGE.toMillis()
                    && !tooOld.add(List.of(view.session(), view.video())));
            world.post(views);
            posted.addAll(views);
            retryLate();
            if (correcting && !posted.isEmpty() && random.nextInt(3) == 0) {
                correct(pick(random.nextBoolean() || views.isEmpty() ? posted : views));
            }
            administer(id((favourite + 1 + random.nextInt(3)) % VIDEOS), delayMillis);
            world.pass(Duration.ofMillis(random.nextInt(40_000)));
        }
    }

    /** Copies of earlier views, as old as ingest accepts them. */
    private void retryLate() {
        world.post(posted.stream()
                .filter(view ->
                        view.viewedAtMillis() > world.nowMillis() - MAX_AGE.toMillis() && random.nextInt(20) == 0)
                .toList());
    }

    /** Some are copies, some remove more than there is, and some are overtaken by a void. */
    private void correct(View view) {
        long asOfMillis =
                world.nowMillis() - (random.nextBoolean() ? 0 : pick(GAPS).toMillis());
        Correction.Builder correction =
                Correction.newBuilder().setSequence(random.nextInt(3)).setAsOfMillis(asOfMillis);
        for (int cells = 1 + random.nextInt(3); cells > 0; cells--) {
            correction.addCells(Correction.Cell.newBuilder()
                    .setMinuteMillis(Math.min(view.viewedAtMillis(), asOfMillis - 1) / 60_000 * 60_000)
                    .setCountry((random.nextBoolean() ? view.country() : pick(COUNTRIES)).number())
                    .setViews(pick(List.of(-1L, -1L, -3L, -500L, 1L, 20L))));
        }
        world.command(Commands.on(view.video()).setCorrection(correction));
    }

    private void administer(VideoId video, long delayMillis) {
        Command.Builder command = Commands.on(video);
        long past = world.nowMillis()
                - (random.nextBoolean() ? delayMillis : pick(DELAYS).toMillis());
        switch (random.nextInt(14)) {
            case 0 -> {
                hidden.add(video);
                world.command(command.setHidden(true));
            }
            case 1 ->
                world.command(
                        Commands.on(hidden.isEmpty() ? video : hidden.remove(0)).setHidden(false));
            case 2 ->
                world.command(Commands.on(id(random.nextInt(6)))
                        .setBaseline(Baseline.newBuilder()
                                .setCountry(pick(COUNTRIES).number())
                                .setViews(pick(List.of(0L, 3L, 40L, 5_000_000_000L)))));
            case 3, 5 -> {
                // Some overlap an earlier void, and some are an earlier one again.
                Command earlier = voids.isEmpty() || random.nextBoolean() ? null : pick(voids);
                long around = earlier == null ? past : earlier.getVoidSpan().getFromMillis();
                command.setVoidSpan(VoidSpan.newBuilder()
                        .setFromMillis(around - random.nextInt(90_000))
                        .setToMillis(around + 1 + pick(GAPS).toMillis())
                        .setCountry(random.nextBoolean() ? 0 : pick(COUNTRIES).number()));
                if (earlier != null) {
                    command = random.nextInt(3) == 0 ? earlier.toBuilder() : command.setVideoId(earlier.getVideoId());
                }
                voids.add(command.build());
                world.command(command);
            }
            case 6 -> {
                Command undone = voids.isEmpty() ? command.build() : pick(voids);
                VideoId its = VideoId.ofUtf8(undone.getVideoId());
                world.command(Commands.on(its)
                        .setUndo(VoidId.of(its, undone.getVoidSpan()).number()));
            }
            case 7 -> {
                boolean lift = !erased.isEmpty() && random.nextBoolean();
                world.command(Commands.on(lift ? erased.remove(0) : video).setErased(!lift));
                if (!lift) {
                    erased.add(video);
                }
            }
            case 8, 9 -> {
                DayViews.Builder days = DayViews.newBuilder();
                for (int cells = 1 + random.nextInt(4); cells > 0; cells--) {
                    days.addDays((int) (world.nowMillis() / 86_400_000) - pick(List.of(-1, 0, 1, 2, 7, 30, 70)))
                            .addCountries(pick(COUNTRIES).number())
                            .addViews(random.nextInt(20));
                }
                world.command(Commands.on(id(random.nextInt(4))).setRollup(days));
            }
            case 4 -> {
                View view = new View(video, random.nextInt(2), pick(COUNTRIES), past);
                imported.add(view);
                world.importView(view);
                world.importView(pick(imported));
            }
            default -> world.command(command.setDetails(Details.newBuilder().setTitle(pick(List.of("", "A", "B")))));
        }
    }

    /** The order of these by UTF-8 bytes differs from their order as Java strings. */
    public static VideoId id(int number) {
        return VideoId.of(List.of("v", "\uFF5E", "\uD83D\uDE00").get(number % 3) + number);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
