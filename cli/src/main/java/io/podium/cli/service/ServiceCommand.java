package io.podium.cli.service;

import com.sun.management.OperatingSystemMXBean;
import io.podium.cli.launch.HttpSettings;
import io.podium.cli.launch.Launch;
import io.podium.cli.launch.Lifetime;
import io.podium.cli.launch.Service;
import io.podium.cli.launch.SettingFlags;
import io.podium.cli.launch.SourceFlags;
import io.podium.platform.StartupException;
import io.podium.platform.web.DirectRoute;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import reactor.core.publisher.Mono;

/** Runs one service until it is told to stop. It logs to standard output, and keeps health and metrics off its port. */
public abstract sealed class ServiceCommand implements Callable<Integer>
        permits ServiceCommand.IngestService,
                ServiceCommand.CounterService,
                ServiceCommand.ReadApiService,
                NewsServiceCommand {
    @Command(name = "ingest", description = "Run the service that takes views and logs them to Kafka.")
    public static final class IngestService extends ServiceCommand {
        @Mixin
        private SourceFlags source = new SourceFlags();

        @Override
        void addOptions(SettingFlags settings) {
            source.addTo(settings);
        }

        @Override
        Service service() {
            return Service.INGEST;
        }
    }

    @Command(name = "counter", description = "Run the service that counts views and writes lists to Redis.")
    public static final class CounterService extends ServiceCommand {
        @Override
        Service service() {
            return Service.COUNTER;
        }
    }

    @Command(name = "api", description = "Run the service that serves lists and counts.")
    public static final class ReadApiService extends ServiceCommand {
        @Override
        Service service() {
            return Service.API;
        }
    }

    @Option(names = "--host", paramLabel = "HOST", description = "The address to listen on. Default: all.")
    private @Nullable String host;

    @Option(names = "--port", paramLabel = "PORT", description = "Default: 8080.")
    private @Nullable Integer port;

    @Option(names = "--management-port", paramLabel = "PORT", description = "For health and metrics. Default: 8081.")
    private @Nullable Integer managementPort;

    @Option(names = "--kafka", paramLabel = "HOSTS", description = "Kafka's brokers. Default: localhost:9092.")
    private @Nullable String kafka;

    @Option(names = "--redis", paramLabel = "URL", description = "Such as redis://localhost:6379.")
    private @Nullable String redis;

    @Mixin
    private SettingFlags flags = new SettingFlags();

    abstract Service service();

    /** For a service with options of its own. */
    void addOptions(SettingFlags settings) {}

    @Override
    public Integer call() throws InterruptedException {
        flags.with("podium.http.host", host)
                .with("podium.http.port", port)
                .with("podium.http.management-port", managementPort)
                .with("podium.kafka.bootstrap-servers", kafka)
                .with("podium.redis.url", redis);
        addOptions(flags);
        String name = service().name().toLowerCase(Locale.ROOT).replace('_', '-');
        Launch launch = new Launch(name, List.of(service()), flags.toMap());
        if (service().sharesLists() && !launch.isSet("podium.redis.url")) {
            throw new StartupException("The counter and the API share their lists through Redis."
                    + " Give --redis URL (podium.redis.url), or use 'podium run'.");
        }
        listen(launch);
        // The launcher gives the heap half. The last quarter is for threads, buffers, code and the page cache.
        launch.setDefault("podium.counter.store-memory", memoryBytes() / 4);

        Lifetime lifetime = Lifetime.ofProcess();
        launch.start(lifetime, context -> {
            if (service() != Service.API) {
                context.getBeanFactory().registerSingleton("rootRoute", rootRoute(name));
            }
        });
        lifetime.awaitEnd();
        return ExitCode.OK;
    }

    /** The load balancers of GKE and AWS send nothing to a pod that does not answer 200 here. The API has its page. */
    private static DirectRoute rootRoute(String name) {
        return DirectRoute.read(
                "/",
                (request, response) -> response.header("Content-Type", "text/plain")
                        .sendString(Mono.just("Podium " + name + "\n"))
                        .then());
    }

    /** In a container, this is the container's limit. */
    private static long memoryBytes() {
        return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    }

    private static void listen(Launch launch) {
        HttpSettings http = launch.settings(HttpSettings.class);
        String address = Objects.requireNonNullElse(http.host(), "0.0.0.0");
        http.openManagementPort(launch, address);
        HttpSettings.requireFree(address, http.port(), "--port");
        launch.setDefault("server.port", http.port());
        if (http.host() != null) {
            launch.setDefault("server.address", address);
            launch.setDefault("management.server.address", address);
        }
    }
}
