package io.podium.system.faults;

import static io.podium.system.kit.Patience.await;
import static java.util.stream.Collectors.joining;

import io.podium.system.kit.Deployment.ServiceProcess;
import io.podium.system.kit.Playback;
import io.podium.system.kit.Release;
import io.podium.system.kit.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** A site with clients that post, administer and read without a pause, while faults are injected. */
final class Trial implements AutoCloseable {
    static final Duration RECOVERY = Duration.ofSeconds(30);

    final Site site;
    final ClientHistory history = new ClientHistory();
    final Random random;
    final Players players;
    final Administrator administrator;
    final PointerWatch pointers;
    /** From then on, a kill may take a store of totals back to before deletions that are gone, and its task must be rebuilt. */
    volatile boolean totalsChangelogHasForgotten;

    private final List<ListReader> readers;
    private final Loops clients = new Loops(history);

    Trial(Path folder, FaultTimings profile, long seed) throws Exception {
        this(folder, profile, seed, Hosts.onLoopback(folder), Release.builtLauncher());
    }

    /** If the launcher is an earlier release's, the site is upgraded under load before this returns. */
    Trial(Path folder, FaultTimings profile, long seed, Hosts hosts, Path launcher) throws Exception {
        FaultLog.note("  " + profile);
        random = new Random(seed);
        site = new Site(folder, profile, hosts, launcher);
        players = new Players(site.ingests.stream().map(ServiceProcess::http).toList(), history);
        administrator = new Administrator(site.brokers.producer(), new Random(random.nextLong()));
        pointers = new PointerWatch(site.redis.store(), history);
        readers = site.apis.stream()
                .map(api -> new ListReader(api.http(), history))
                .toList();

        players.post(ListReader.ANCHORS.stream()
                .map(video -> Playback.of(video, video, "", Instant.now()))
                .toList());
        for (int player = 0; player < 2; player++) {
            Random views = new Random(random.nextLong());
            clients.repeat("player", Duration.ofMillis(200), () -> players.post(Traffic.batch(views, 40)));
        }
        clients.repeat("administrator", Duration.ofMillis(700), administrator::meddle);
        clients.repeat("pointer watch", profile.epoch().dividedBy(2), pointers::look);
        readers.forEach(reader -> clients.repeat("list reader", Duration.ofMillis(500), reader::readLists));
        awaitLists();
        // An API may serve the counts that it read last, so nobody asks before the anchors are counted.
        readers.forEach(reader -> clients.repeat("count reader", Duration.ofMillis(500), reader::readAnchors));
        if (!launcher.equals(Release.builtLauncher())) {
            RollingUpgrade.perform(this);
        }
        readers.forEach(ListReader::watchEveryWindow);
        administrator.describeAll();
        readers.forEach(reader -> clients.repeat("filter reader", Duration.ofMillis(700), reader::readFilteredLists));
    }

    ListReader readerOf(ServiceProcess api) {
        return readers.get(site.apis.indexOf(api));
    }

    /** Injects the faults at once, and returns when the site is whole and its lists are current again. */
    void suffer(Fault... faults) throws Exception {
        FaultLog.note(Stream.of(faults).map(Fault::name).collect(joining(" and ")));
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            for (Future<Fault> injected : threads.invokeAll(Stream.of(faults)
                    .<Callable<Fault>>map(fault -> () -> {
                        fault.inject(this);
                        return fault;
                    })
                    .toList())) {
                injected.get();
            }
        } finally {
            threads.shutdown();
        }
        site.services().stream()
                .filter(node -> !node.process().isAlive())
                .forEach(node -> history.complain(
                        "A process ended by itself: " + node.process().logs()));
        site.heal();
        Instant whole = Instant.now();
        await("every list to pass " + whole).until(() -> listsHavePassed(whole) && filteredListsHavePassed(whole));
    }

    /** Waits until every reader has seen every list cover the present instant. */
    void awaitLists() {
        Instant now = Instant.now();
        await("the lists to pass " + now).until(() -> listsHavePassed(now));
    }

    boolean listsHavePassed(Instant instant) {
        return readers.stream().allMatch(reader -> reader.hasPassed(reader.watched(), instant));
    }

    /** Each API asks one counter only, so these move only while every counter is up. */
    private boolean filteredListsHavePassed(Instant instant) {
        return readers.stream().allMatch(reader -> reader.hasPassed(ListReader.FILTERED, instant));
    }

    /** Call it right after a blow. Lists that were already under way do not count as recovery. */
    void measureLists(String what) {
        Instant now = Instant.now();
        measure(what, () -> listsHavePassed(now));
    }

    void measure(String what, Callable<Boolean> recovered) {
        long start = System.nanoTime();
        await(what).until(recovered);
        report(what, Duration.ofNanos(System.nanoTime() - start), RECOVERY);
    }

    void report(String what, Duration took, Duration bound) {
        String line = String.format(
                Locale.ROOT, "%s: %.1f s (bound %d s)", what, took.toMillis() / 1000.0, bound.toSeconds());
        FaultLog.note("  " + line);
        if (site.profile.timed() && took.compareTo(bound) > 0) {
            history.complain(line);
        }
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Stops the clients, and checks all that they saw and all that the services logged. */
    List<String> violations() throws IOException {
        clients.close();
        Instant end = Instant.now();
        await("the last views to be listed").until(() -> {
            readers.forEach(ListReader::readLists);
            readers.forEach(ListReader::readFilteredLists);
            return listsHavePassed(end) && filteredListsHavePassed(end);
        });
        readers.forEach(reader -> FaultLog.note(reader.latencies()));
        for (Path log : site.logs()) {
            String text = Files.readString(log);
            List.of(Brokers.PASSWORD, RedisNodes.PASSWORD, Site.LINK_SECRET, "OutOfMemoryError", "WERE LOST").stream()
                    .filter(text::contains)
                    .forEach(found -> history.complain(log + " holds " + found));
        }
        return history.violations(site.brokers.plainServers(), site.profile.epoch());
    }

    @Override
    public void close() {
        clients.stop();
        site.close();
    }
}
