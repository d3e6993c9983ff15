package io.podium.platform.lists;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.MaintNotificationsConfig;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.SslOptions;
import io.lettuce.core.TimeoutOptions;
import io.lettuce.core.cluster.ClusterClientOptions;
import io.lettuce.core.cluster.ClusterTopologyRefreshOptions;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.cluster.models.partitions.RedisClusterNode.NodeFlag;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.EpollProvider;
import io.podium.platform.StartupException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;

/** Lettuce clients that fail fast. By default Lettuce waits a minute for an answer and queues without limit. */
final class RedisClients {
    /** Room for several rounds of every list. */
    static final int MAX_COMMANDS_IN_FLIGHT = 8192;

    private static final Duration TOPOLOGY_PERIOD = Duration.ofSeconds(5);

    private RedisClients() {}

    static ClientOptions options(RedisSettings settings) {
        SslOptions.Builder tls = SslOptions.builder().jdkSslProvider().handshakeTimeout(settings.timeout());
        if (settings.caFile() != null) {
            X509Certificate[] trusted = readCertificates(settings.caFile());
            tls.sslContext(context -> context.trustManager(trusted));
        }
        return ClientOptions.builder()
                .disconnectedBehavior(ClientOptions.DisconnectedBehavior.REJECT_COMMANDS)
                .requestQueueSize(MAX_COMMANDS_IN_FLIGHT)
                .timeoutOptions(TimeoutOptions.enabled(settings.timeout()))
                .socketOptions(socketOptions(settings.timeout()))
                .maintNotificationsConfig(MaintNotificationsConfig.disabled())
                .sslOptions(tls.build())
                .build();
    }

    /**
     * TCP resends to a silent peer ever more rarely, so a cluster's connections would come back up to two minutes after the
     * network does. Only Netty's epoll transport can have the kernel close them first.
     */
    private static SocketOptions socketOptions(Duration timeout) {
        return SocketOptions.builder()
                .connectTimeout(timeout)
                .tcpUserTimeout(SocketOptions.TcpUserTimeoutOptions.builder()
                        .enable(EpollProvider.isAvailable())
                        .tcpUserTimeout(timeout.multipliedBy(2))
                        .build())
                .build();
    }

    /** For one primary, named or found through sentinels. {@link RedisLink} does the reconnecting. */
    static RedisClient single(ClientResources resources, ClientOptions options) {
        RedisClient client = RedisClient.create(resources);
        client.setOptions(options.mutate().autoReconnect(false).build());
        return client;
    }

    static RedisClusterClient cluster(ClientResources resources, ClientOptions options, List<RedisURI> seeds) {
        // The adaptive triggers, all on by default, notice a redirect or a closed socket. A frozen primary gives
        // neither, so only the periodic refresh finds its successor.
        ClusterTopologyRefreshOptions refresh = ClusterTopologyRefreshOptions.builder()
                .enablePeriodicRefresh(TOPOLOGY_PERIOD)
                .adaptiveRefreshTriggersTimeout(TOPOLOGY_PERIOD)
                .build();
        RedisClusterClient client = RedisClusterClient.create(resources, seeds);
        client.setOptions(ClusterClientOptions.builder(options)
                .topologyRefreshOptions(refresh)
                .nodeFilter(node -> !node.is(NodeFlag.FAIL) && !node.is(NodeFlag.NOADDR))
                .build());
        return client;
    }

    private static X509Certificate[] readCertificates(Path file) {
        String remedy = "Cannot read a certificate from " + file + ". Set podium.redis.ca-file to a PEM file.";
        try (InputStream pem = Files.newInputStream(file)) {
            X509Certificate[] certificates = CertificateFactory.getInstance("X.509").generateCertificates(pem).stream()
                    .map(X509Certificate.class::cast)
                    .toArray(X509Certificate[]::new);
            if (certificates.length == 0) {
                throw new StartupException(remedy);
            }
            return certificates;
        } catch (IOException | CertificateException e) {
            throw new StartupException(remedy, e);
        }
    }
}
