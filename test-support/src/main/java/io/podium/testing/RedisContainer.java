package io.podium.testing;

import java.util.List;
import org.testcontainers.containers.GenericContainer;

/** Redis in a container, published on a loopback port of this machine. */
final class RedisContainer implements RedisServer.Host {
    private static final int REDIS_PORT = 6379;

    private final GenericContainer<?> container = new GenericContainer<>("redis:7.4-alpine");

    RedisContainer(int port) {
        container.withCommand("redis-server", "--appendonly", "no").withExposedPorts(REDIS_PORT);
        container.setPortBindings(List.of("127.0.0.1:" + port + ":" + REDIS_PORT));
    }

    @Override
    public void start() {
        container.start();
    }

    /** Removes the container too, so the next one starts empty. */
    @Override
    public void kill() {
        container.stop();
    }

    @Override
    public void setFrozen(boolean frozen) {
        String id = container.getContainerId();
        if (frozen) {
            container.getDockerClient().pauseContainerCmd(id).exec();
        } else {
            container.getDockerClient().unpauseContainerCmd(id).exec();
        }
    }

    @Override
    public void discard() {
        kill();
    }

    @Override
    public String log() {
        return container.getLogs();
    }
}
