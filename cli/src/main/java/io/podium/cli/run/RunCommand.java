package io.podium.cli.run;

import io.podium.cli.launch.SettingFlags;
import io.podium.cli.launch.SourceFlags;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "run", description = "Run all of Podium in this process, on one port.")
public final class RunCommand implements Callable<Integer> {
    @Option(names = "--host", paramLabel = "HOST", description = "The address to listen on. Default: 127.0.0.1.")
    private @Nullable String host;

    @Option(names = "--port", paramLabel = "PORT", description = "0 takes any free port. Default: 8080.")
    private @Nullable Integer port;

    @Option(
            names = "--management-port",
            paramLabel = "PORT",
            description = "Serve health and metrics on this port instead.")
    private @Nullable Integer managementPort;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Where state and logs are kept. Default: podium-data, or podium-demo-data with --demo.")
    private @Nullable String data;

    @Option(names = "--demo", description = "Add synthetic traffic.")
    private @Nullable Boolean demo;

    @Option(names = "--kafka", paramLabel = "HOSTS", description = "Use these brokers instead of the embedded one.")
    private @Nullable String kafka;

    @Option(names = "--redis", paramLabel = "URL", description = "Keep the lists in this Redis instead of in memory.")
    private @Nullable String redis;

    @Option(names = "--news", description = "Turn news on. So do --feeds and --database.")
    private boolean news;

    @Option(
            names = "--feeds",
            paramLabel = "FILE",
            description = "Add these news sources: OPML, or lines of 'URL [topic]'.")
    private @Nullable String feeds;

    @Option(
            names = "--database",
            paramLabel = "JDBC_URL",
            description = "Keep news in this PostgreSQL instead of the data folder.")
    private @Nullable String database;

    @Mixin
    private SourceFlags source = new SourceFlags();

    @Mixin
    private SettingFlags flags = new SettingFlags();

    @Spec
    private @Nullable CommandSpec spec;

    @Override
    public Integer call() throws InterruptedException {
        flags.with("podium.http.host", host)
                .with("podium.http.port", port)
                .with("podium.http.management-port", managementPort)
                .with("podium.run.data", data)
                .with("podium.run.demo", demo)
                .with("podium.kafka.bootstrap-servers", kafka)
                .with("podium.redis.url", redis)
                .with("podium.news.enabled", (news || feeds != null || database != null) ? true : null)
                .with("podium.news.crawler.feeds", feeds)
                .with("podium.news.database.url", database);
        source.addTo(flags);
        new SingleNode(flags.toMap(), Objects.requireNonNull(spec).commandLine().getOut()).run();
        return ExitCode.OK;
    }
}
