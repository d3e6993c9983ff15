package io.podium.system.faults;

import io.podium.system.kit.ShiftedClock;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Gives out a site's hosts. Either all share loopback, or they are network namespaces on one bridge. The bridge is made in
 * this JVM's network, so {@code scripts/faults} starts the JVM in one of its own, which reaches nothing else.
 */
final class Hosts implements AutoCloseable {
    static final String LOOPBACK = "127.0.0.1";
    private static final String SUBNET = "10.77.0.";
    private static final String BRIDGE = "podium-faults";

    private final Path folder;
    private final boolean apart;
    private final int skewSeconds;
    private final Random random;
    private final List<Process> namespaces = new ArrayList<>();
    private int count;

    /** Each host's clock is up to {@code skewSeconds} ahead of the harness's, or behind it. */
    Hosts(Path folder, boolean apart, int skewSeconds, long seed) {
        this.folder = folder;
        this.apart = apart;
        this.skewSeconds = skewSeconds;
        this.random = new Random(seed);
        if (apart) {
            ip("link add name " + BRIDGE + " type bridge");
            ip("address add " + SUBNET + "1/24 dev " + BRIDGE);
            ip("address add " + redisAddress() + "/24 dev " + BRIDGE);
            ip("link set " + BRIDGE + " up");
        }
    }

    static Hosts onLoopback(Path folder) {
        return new Hosts(folder, false, 0, 0);
    }

    /** Redis runs beside the harness, at an address that nothing else uses. */
    String redisAddress() {
        return apart ? SUBNET + "2" : LOOPBACK;
    }

    /** A host that only has a clock of its own. */
    Host besideTheClients(String name) {
        return host(name, LOOPBACK, List.of());
    }

    /** A host that can be cut off. */
    Host onTheNetwork(String name) {
        if (!apart) {
            return besideTheClients(name);
        }
        long pid = newNamespace().pid();
        String address = SUBNET + (10 + namespaces.size());
        List<String> enter = List.of("nsenter", "--target", Long.toString(pid), "--net");
        ip("link add name host" + pid + " type veth peer name eth0 netns " + pid);
        ip("link set host" + pid + " master " + BRIDGE + " up");
        Host.run(enter, "ip address add " + address + "/24 dev eth0");
        Host.run(enter, "ip link set eth0 up");
        Host.run(enter, "ip link set lo up");
        return host(name, address, enter);
    }

    /** It lasts as long as its process, which ends with this JVM at the latest. */
    private Process newNamespace() {
        try {
            Process holder = new ProcessBuilder("unshare", "--net", "sh", "-c", "echo; exec cat").start();
            namespaces.add(holder);
            if (holder.getInputStream().read() < 0) {
                throw new IllegalStateException("unshare could not make a network namespace");
            }
            return holder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Host host(String name, String address, List<String> enter) {
        ShiftedClock clock = new ShiftedClock(random.nextInt(-skewSeconds, skewSeconds + 1));
        if (skewSeconds > 0) {
            FaultLog.note("  %s at %s, clock %+d s".formatted(name, address, clock.aheadSeconds()));
        }
        return new Host(address, enter, clock, folder.resolve("host-" + count++));
    }

    private static void ip(String arguments) {
        Host.run(List.of(), "ip " + arguments);
    }

    @Override
    public void close() {
        namespaces.forEach(Process::destroyForcibly);
        if (apart) {
            ip("link delete " + BRIDGE);
        }
    }
}
