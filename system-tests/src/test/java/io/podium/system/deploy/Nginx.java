package io.podium.system.deploy;

import io.podium.system.kit.Http;
import io.podium.system.kit.Patience;
import io.podium.system.kit.PodiumProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A real nginx with the shipped configuration. It places every viewer on this machine in Norway. */
final class Nginx implements AutoCloseable {
    /** The address from which a test can play a CDN. */
    static final String PROXY = "127.0.0.2";

    final Http viewers;
    final Http operators;
    private final PodiumProcess process;

    Nginx(Stack stack, Path folder) throws IOException {
        viewers = stack.http("cdn", 8080);
        operators = stack.http("cdn", 8090);
        stack.swap("listen 8080", "listen 127.0.0.1:" + viewers.port())
                .swap("127.0.0.11", "127.0.0.1:" + stack.port("resolver", 53))
                .swap("listen 8090", "listen 127.0.0.1:" + operators.port());
        Path config = Files.writeString(
                folder.resolve("nginx.conf"), stack.swapped(Manifests.read("deploy/nginx/nginx.conf")));
        for (String file : List.of("list-key.conf", "news-off.conf")) {
            Files.writeString(folder.resolve(file), Manifests.read("deploy/nginx/" + file));
        }
        Files.writeString(
                folder.resolve("proxies.conf"), Manifests.read("deploy/nginx/proxies.conf") + PROXY + " 1;\n");
        Files.writeString(folder.resolve("countries.conf"), "127.0.0.0/8 NO;\n");
        // Started by root, the workers would become "nobody", who cannot enter the folder.
        String user = System.getProperty("user.name").equals("root") ? "user root;" : "";
        process = Programs.serve("nginx", "-p", folder.toString(), "-e", "stderr", "-c", config.toString(), "-g", user);
        Patience.await("nginx")
                .failFast(() -> Programs.requireAlive(process))
                .until(() -> viewers.status("/v1/admin") == 404);
    }

    /** Both of its logs. */
    String output() {
        return process.output();
    }

    /** SIGKILL would orphan the workers. */
    @Override
    public void close() {
        process.stop();
    }
}
