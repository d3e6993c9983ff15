package io.podium.counter;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.Window;
import io.podium.core.catalogue.DetailsEdit;
import io.podium.core.list.Categories;
import io.podium.core.list.ListFilter;
import io.podium.core.list.ListKey;
import io.podium.core.list.ListReply;
import io.podium.core.list.Ranking;
import io.podium.core.list.Recency;
import io.podium.core.list.Region;
import io.podium.core.list.TopKList;
import io.podium.core.list.WantedList;
import io.podium.core.log.Commands;
import io.podium.core.proto.ViewsProto.Details;
import io.podium.core.proto.ViewsProto.DetailsPart;
import io.podium.counter.merge.ListDemand;
import io.podium.counter.sim.PlainNode;
import io.podium.counter.sim.RandomHistory;
import io.podium.counter.sim.Simulation;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Filtered lists in the simulation, which holds each one that a reader gets against a recount. A failure prints its seed. */
class FilteredListsTest {
    private static final Country VIETNAM = Country.parse("VN").orElseThrow();
    private static final Region REGION = Region.parse("PACIFIC", "VN US");
    private static final Set<DetailsPart> EVERY_PART = EnumSet.complementOf(EnumSet.of(DetailsPart.UNRECOGNIZED));

    /** Readers who come and go, and an editor who changes the catalogue under them. */
    static final class Visitors {
        private static final List<Duration> AGES = Stream.of("-2h", "0s", "23h", "160h", "715h", "900h")
                .map(age -> Duration.parse("PT" + age))
                .toList();

        final Simulation world;
        final Random random;
        final List<WantedList> wanted = new ArrayList<>();
        boolean editing = true;
        int listsRead;
        int channelsCounted;

        Visitors(Simulation world, Random random) {
            this.world = world;
            this.random = random;
            IntStream.range(0, RandomHistory.VIDEOS).forEach(video -> edit(video, EVERY_PART));
            Stream.generate(this::anyList).limit(8).forEach(wanted::add);
        }

        void visit() {
            if (editing && random.nextInt(6) == 0) {
                edit(
                        random.nextInt(RandomHistory.VIDEOS),
                        random.nextInt(8) == 0 ? DetailsEdit.DESCRIPTION : Set.of(pick(List.copyOf(EVERY_PART))));
            }
            if (random.nextInt(40) == 0) {
                wanted.set(random.nextInt(wanted.size()), anyList());
            }
            if (random.nextInt(30) == 0) {
                ((PlainNode) world.node(random.nextInt(world.nodes()))).restart();
            }
            wanted.forEach(list ->
                    listsRead += world.read(list).filter(Visitors::hasVideos).isPresent() ? 1 : 0);
            WantedList channel = pick(wanted);
            if (!channel.key().filter().channel().isEmpty()) {
                channelsCounted += world.countOnTheSpot(channel)
                                .filter(Visitors::hasVideos)
                                .isPresent()
                        ? 1
                        : 0;
            }
        }

        private static boolean hasVideos(TopKList list) {
            return list.ranking().size() > 0;
        }

        private void edit(int video, Set<DetailsPart> parts) {
            Details.Builder details = Details.newBuilder()
                    .setCategory(pick(List.of("", "Music", " MUSIC", "news", "rare-" + random.nextInt(3))))
                    .addAllTags(Stream.of("Live", "music", "cats")
                            .filter(tag -> random.nextBoolean())
                            .toList())
                    .setChannel(pick(List.of("", "studio", "studio", "Studio")))
                    .setRestricted(random.nextInt(3) == 0)
                    .setPrivate(random.nextInt(6) == 0);
            if (random.nextInt(6) > 0) {
                details.setPublishedAtMillis(world.nowMillis() - pick(AGES).toMillis() - random.nextInt(4_000_000));
            }
            world.command(new DetailsEdit(details.build(), parts).into(Commands.on(RandomHistory.id(video))));
        }

        private WantedList anyList() {
            boolean inRegion = random.nextInt(3) == 0;
            ListFilter filter = new ListFilter(
                    pick(List.of("", "", "music")),
                    pick(List.of("", "", "", "live", "music")),
                    pick(List.of("", "", "studio")),
                    random.nextInt(3) == 0 ? pick(List.of(Recency.values())) : null,
                    random.nextInt(3) == 0,
                    inRegion ? REGION : null);
            return filter.isNone()
                    ? anyList()
                    : new WantedList(
                            new ListKey(
                                    pick(Window.EVERY),
                                    inRegion || random.nextBoolean() ? Country.WORLD : VIETNAM,
                                    filter),
                            random.nextBoolean() ? 2 : world.rules().k());
        }

        private <T> T pick(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }

        void assertEveryListCatchesUp() {
            world.run(Duration.ofMinutes(1));
            Instant caughtUp = Instant.ofEpochMilli(world.nowMillis());
            for (int round = 0; round < 4; round++) {
                wanted.forEach(world::read);
                world.run(Duration.ofSeconds(10));
            }
            assertThat(wanted)
                    .allSatisfy(list ->
                            assertThat(world.read(list).orElseThrow().to()).isAfter(caughtUp));
            for (Window window : Window.EVERY) {
                TopKList all = world.list(window, Country.WORLD);
                List<String> withViews = Stream.of("music", "news", "rare-0", "rare-1", "rare-2")
                        .filter(category -> !world.recount()
                                .top(
                                        Country.WORLD,
                                        ListFilter.ofCategory(category),
                                        all.from().orElse(null),
                                        all.to(),
                                        1,
                                        false)
                                .isEmpty())
                        .toList();
                assertThat(all.categoriesWithViews()).isEqualTo(new Categories(withViews, false));
                assertThat(withViews)
                        .allSatisfy(category -> assertThat(world.list(ListKey.ofCategory(window, category))
                                        .to())
                                .isEqualTo(all.to()));
            }
        }
    }

    @Property(tries = 3, seed = "20270108", shrinking = ShrinkingMode.OFF)
    void everyFilteredListEqualsARecountWhileVideosChangeAndTasksRestart(@ForAll long seed) {
        Random random = new Random(seed);
        try (Simulation world = new Simulation(ExactListsTest.smallHeaps(random), PlainNode::new)) {
            Visitors visitors = new Visitors(world, random);
            RandomHistory history = new RandomHistory(world, random, visitors::visit);
            history.play(Duration.ofDays(20));
            visitors.assertEveryListCatchesUp();

            visitors.editing = false;
            history.runAhead(Duration.ofDays(3));
            world.run(Duration.ofMinutes(4));
            visitors.editing = true;
            history.play(Duration.ofDays(12));
            visitors.assertEveryListCatchesUp();

            world.listKnownVideosOnly(true);
            ExactListsTest.restartAll(world);
            visitors.assertEveryListCatchesUp();
            assertThat(visitors.listsRead).isGreaterThan(200);
            assertThat(visitors.channelsCounted).isPositive();
        }
    }

    @Example
    void aLiveListLosesItsVideosAsTheyAgeOutAndStaysFull() {
        try (Simulation world = new Simulation(Simulation.rules(2, 3, 2, 100), PlainNode::new)) {
            // The more views a video has, the sooner it is too old.
            for (int video = 0; video < 30; video++) {
                describe(
                        world,
                        "v" + video,
                        Details.newBuilder()
                                .setPublishedAtMillis(world.nowMillis()
                                        - Duration.ofDays(1)
                                                .minusMinutes(40 - video)
                                                .toMillis()));
                watch(world, "v" + video, 1 + video);
            }
            WantedList newest = wanted(new ListFilter("", "", "", Recency.DAY, false, null));
            Set<VideoId> leaders = new HashSet<>();
            for (int minute = 0; minute < 36; minute++) {
                world.read(newest);
                world.run(Duration.ofMinutes(1));
                Ranking ranking = world.read(newest).orElseThrow().ranking();
                assertThat(ranking.size()).isEqualTo(3);
                leaders.add(ranking.video(0));
            }
            assertThat(leaders).hasSizeGreaterThan(20);
        }
    }

    @Example
    void aListThatNobodyReadsIsDroppedEverywhereAndALiveOneNeedsNoScanAfterARestart() {
        try (Simulation world = new Simulation(Simulation.rules(2, 3, 3, 100), PlainNode::new)) {
            describe(world, "song", Details.newBuilder().addTags("live"));
            watch(world, "song", 4);
            IntStream.range(0, 30).forEach(video -> watch(world, "hit" + video, 3));
            world.run(Duration.ofSeconds(10));
            int stored = storedLeaders(world);
            WantedList live = wanted(ofTag("live"));
            world.read(live);
            world.run(Duration.ofSeconds(10));
            long scans = world.metric("fills");
            assertThat(storedLeaders(world)).isGreaterThan(stored);

            ExactListsTest.restartAll(world);
            world.run(Duration.ofSeconds(10));
            world.read(live);
            world.tick(node -> true);

            assertThat(world.read(live).orElseThrow().ranking().size()).isOne();
            assertThat(world.metric("fills")).isEqualTo(scans).isPositive();

            world.run(ListDemand.IDLE);
            world.run(Duration.ofSeconds(10));

            assertThat(storedLeaders(world)).isEqualTo(stored);
        }
    }

    @Example
    void aFilterThatTheLeadersPassNeedsNoScan() {
        try (Simulation world = new Simulation(Simulation.rules(2, 3, 3, 100), PlainNode::new)) {
            for (int video = 0; video < 40; video++) {
                describe(world, "v" + video, Details.newBuilder().addTags("live"));
                watch(world, "v" + video, 1 + video);
            }
            world.run(Duration.ofSeconds(10));
            List<WantedList> broad =
                    List.of(wanted(ofTag("live")), wanted(new ListFilter("", "", "", null, false, REGION)));
            broad.forEach(world::read);
            world.run(Duration.ofSeconds(10));

            assertThat(broad)
                    .allSatisfy(list -> assertThat(
                                    world.read(list).orElseThrow().ranking().views(2))
                            .isEqualTo(38));
            assertThat(world.metric("fills")).isZero();
        }
    }

    @Example
    void manyNewListsShareOnePassWhileViewsGoOn() {
        try (Simulation world = new Simulation(Simulation.rules(2, 3, 3, 16), PlainNode::new)) {
            int tags = 60;
            for (int video = 0; video < 20 * tags; video++) {
                describe(world, "v" + video, Details.newBuilder().addTags("tag-" + video % tags));
                watch(world, "v" + video, 1 + video % 7);
            }
            world.run(Duration.ofSeconds(10));
            List<WantedList> lists = IntStream.range(0, tags)
                    .mapToObj(tag -> wanted(ofTag("tag-" + tag)))
                    .toList();
            Random random = new Random(1);
            for (int round = 0; round < 30; round++) {
                lists.forEach(world::read);
                IntStream.range(0, 5).forEach(i -> watch(world, "v" + random.nextInt(20 * tags), 6));
                world.pass(Duration.ofSeconds(2));
                IntStream.range(0, 20).forEach(tick -> world.tick(node -> true));
            }
            world.run(Duration.ofSeconds(10));

            assertThat(lists)
                    .allSatisfy(list -> assertThat(
                                    world.read(list).orElseThrow().ranking().size())
                            .isEqualTo(3));
            assertThat(world.metric("fills"))
                    .as("a scan for each list and partition, and the passes")
                    .isGreaterThan(2L * tags);
        }
    }

    @Example
    void pastALimitOnlyNewListsAreRefused() {
        try (Simulation world = new Simulation(Simulation.rules(2, 3, 3, 100), PlainNode::new)) {
            world.run(Duration.ofSeconds(10));
            List<WantedList> tags = IntStream.rangeClosed(0, world.rules().liveLists())
                    .mapToObj(tag -> wanted(ofTag("tag-" + tag)))
                    .toList();
            assertThat(refusals(world, tags))
                    .hasSize(tags.size() - ListDemand.MAX_STARTING)
                    .allMatch(reason -> reason.contains("being made"));

            world.run(Duration.ofSeconds(10));
            assertThat(refusals(world, tags)).singleElement().asString().contains("podium.counter.live-lists");

            describe(world, "song", Details.newBuilder().addTags("tag-0"));
            watch(world, "song", 1);
            world.run(Duration.ofMinutes(1));
            assertThat(world.read(tags.get(0)).orElseThrow().ranking().size()).isOne();

            world.run(ListDemand.IDLE);
            List<WantedList> alike = IntStream.rangeClosed(0, ListDemand.MAX_ALIKE)
                    .mapToObj(category -> wanted(new ListFilter("category-" + category, "live", "", null, false, null)))
                    .toList();
            assertThat(refusals(world, alike)).singleElement().asString().contains("the same channel, tag or category");
        }
    }

    @Example
    void aSiteWithTooManyCategoriesKeepsTheFirstAndMakesTheOthersOnDemand() {
        try (Simulation world = new Simulation(Simulation.rules(2, 3, 3, 1000), PlainNode::new)) {
            for (int video = 0; video <= Categories.MAX_KEPT; video++) {
                describe(world, "v" + video, Details.newBuilder().setCategory("c%03d".formatted(video)));
            }
            describe(
                    world,
                    "secret",
                    Details.newBuilder().setCategory("a secret").setPrivate(true));
            List.of("v0", "v" + Categories.MAX_KEPT, "secret").forEach(video -> watch(world, video, 1));
            WantedList last = wanted(ListFilter.ofCategory("c" + Categories.MAX_KEPT));
            world.read(last);
            world.run(Duration.ofSeconds(10));

            assertThat(world.list(Window.ALL, Country.WORLD).categoriesWithViews())
                    .isEqualTo(new Categories(List.of("c000"), true));
            assertThat(world.read(last).orElseThrow().ranking().size()).isOne();
        }
    }

    @Example
    void aChannelIsCountedForACommonInstantWhileItsPartitionsAreApart() {
        try (Simulation world = new Simulation(Simulation.rules(2, 20, 20, 100), PlainNode::new)) {
            WantedList channel = new WantedList(
                    new ListKey(Window.HOUR, VIETNAM, new ListFilter("", "", "studio", null, false, null)), 20);
            for (int video = 0; video < 10; video++) {
                describe(world, "v" + video, Details.newBuilder().setChannel("studio"));
                watch(world, "v" + video, 1);
            }
            world.run(Duration.ofSeconds(10));
            TopKList before = world.countOnTheSpot(channel).orElseThrow();
            IntStream.range(0, 10).forEach(video -> watch(world, "v" + video, 2));
            world.pass(Duration.ofSeconds(5));
            world.tick(node -> node == 1);
            world.settle(node -> node == 0);

            assertThat(before.ranking().size()).isEqualTo(10);
            assertThat(world.countOnTheSpot(channel).orElseThrow().to()).isEqualTo(before.to());
            world.settle(node -> true);
            assertThat(world.countOnTheSpot(channel).orElseThrow().ranking().views(9))
                    .isEqualTo(3);
        }
    }

    private static List<String> refusals(Simulation world, List<WantedList> lists) {
        return lists.stream()
                .map(world::ask)
                .flatMap(reply ->
                        reply instanceof ListReply.Refused refused ? Stream.of(refused.reason()) : Stream.empty())
                .toList();
    }

    private static int storedLeaders(Simulation world) {
        return IntStream.range(0, world.nodes())
                .map(node -> ((PlainNode) world.node(node)).leaders.size())
                .sum();
    }

    private static ListFilter ofTag(String tag) {
        return new ListFilter("", tag, "", null, false, null);
    }

    private static WantedList wanted(ListFilter filter) {
        return new WantedList(new ListKey(Window.ALL, Country.WORLD, filter), 3);
    }

    private static void describe(Simulation world, String video, Details.Builder details) {
        world.command(new DetailsEdit(details.build(), EVERY_PART).into(Commands.on(VideoId.of(video))));
    }

    private static void watch(Simulation world, String video, int views) {
        world.post(IntStream.range(0, views)
                .mapToObj(
                        session -> new View(VideoId.of(video), world.nowMillis() + session, VIETNAM, world.nowMillis()))
                .toList());
    }
}
