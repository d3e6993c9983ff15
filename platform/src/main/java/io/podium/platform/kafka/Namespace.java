package io.podium.platform.kafka;

import io.podium.core.Window;
import io.podium.core.log.Partitioner;
import io.podium.core.log.Topics;
import io.podium.platform.NamespaceSettings;
import io.podium.platform.StartupException;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.record.TimestampType;
import org.springframework.core.NestedExceptionUtils;

/**
 * A namespace whose topics exist and agree with this process's settings.
 *
 * @param replicationFactor for topics that are created later, such as changelogs
 */
public record Namespace(Topics topics, Partitioner partitioner, KafkaSettings kafka, short replicationFactor) {
    private static final int PREFERRED_REPLICAS = 3;
    private static final String PARTIALS_RETENTION_MILLIS = "600000";
    private static final String PARTIALS_SEGMENT_BYTES = Integer.toString(64 << 20);

    /** Creates what is missing and checks the rest. Throws a {@link StartupException} if the process must not go on. */
    public static Namespace open(NamespaceSettings settings, KafkaSettings kafka) {
        return administer(kafka, admin -> {
            Namespace namespace = new Namespace(settings.topics(), settings.partitioner(), kafka, admin.replicas());
            namespace.prepare(admin);
            return namespace;
        });
    }

    /** Does the same for a further topic, with one partition and the usual retention. */
    public static void ensureTopic(String topic, KafkaSettings kafka) {
        String retention = Long.toString(kafka.retention().toMillis());
        administer(kafka, admin -> {
            admin.ensure(topic, 1, Map.of(TopicConfig.RETENTION_MS_CONFIG, retention));
            return topic;
        });
    }

    private interface Administration<T> {
        T apply(TopicAdmin admin) throws ExecutionException, InterruptedException;
    }

    private static <T> T administer(KafkaSettings kafka, Administration<T> work) {
        int timeoutMillis = (int) kafka.startupTimeout().toMillis();
        Map<String, Object> properties = kafka.clientProperties();
        properties.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, timeoutMillis);
        properties.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, timeoutMillis);
        try (Admin admin = Admin.create(properties)) {
            int brokers = admin.describeCluster().nodes().get().size();
            Short chosen = kafka.replicationFactor();
            short replicas = chosen != null ? chosen : (short) Math.min(PREFERRED_REPLICAS, Math.max(1, brokers));
            return work.apply(new TopicAdmin(admin, replicas, kafka.startupTimeout()));
        } catch (ExecutionException e) {
            throw explain(kafka, e.getCause() == null ? e : e.getCause());
        } catch (KafkaException e) {
            throw explain(kafka, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StartupException("Interrupted while waiting for Kafka.", e);
        }
    }

    /** With three replicas or more, a write needs all but one, so one broker can fail and nothing is lost. */
    public static int minInSyncReplicas(int replicationFactor) {
        return Math.max(1, replicationFactor - 1);
    }

    private void prepare(TopicAdmin admin) throws ExecutionException, InterruptedException {
        // The layout comes first, so that a process with the wrong settings creates nothing.
        admin.ensure(topics.meta(), 1, Map.of(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT));
        LayoutRecord.claimOrCheck(this);

        int partitions = partitioner.partitions();
        String retention = Long.toString(kafka.retention().toMillis());
        Map<String, String> retained = Map.of(TopicConfig.RETENTION_MS_CONFIG, retention);
        String logTime = TimestampType.LOG_APPEND_TIME.name;
        String timestampType = TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG;
        admin.ensure(
                topics.views(), partitions, Map.of(TopicConfig.RETENTION_MS_CONFIG, retention, timestampType, logTime));
        admin.require(topics.views(), timestampType, logTime);
        admin.ensure(topics.deltas(), partitions, retained);
        admin.ensure(topics.deadLetters(), 1, retained);
        admin.ensure(topics.served(), 1, retained);
        // A merger that misses partial lists asks for them again, so they need not be kept long.
        admin.ensure(
                topics.partials(),
                Window.COUNT,
                Map.of(
                        TopicConfig.RETENTION_MS_CONFIG, PARTIALS_RETENTION_MILLIS,
                        TopicConfig.SEGMENT_BYTES_CONFIG, PARTIALS_SEGMENT_BYTES));
    }

    private static StartupException explain(KafkaSettings kafka, Throwable failure) {
        String where = "Kafka at " + kafka.bootstrapServers();
        String message;
        if (failure instanceof TimeoutException) {
            message = where + " did not answer in " + kafka.startupTimeout().toSeconds()
                    + " s. Check podium.kafka.bootstrap-servers, and the TLS settings in podium.kafka.config-file.";
        } else if (failure instanceof AuthenticationException) {
            message = where + " refused the credentials. Check podium.kafka.config-file.";
        } else if (failure instanceof AuthorizationException) {
            message = where + " denied access (" + failure.getMessage()
                    + "). Grant it on the namespace's prefix, or create the topics beforehand.";
        } else {
            message = "Cannot use " + where + ": "
                    + NestedExceptionUtils.getMostSpecificCause(failure).getMessage()
                    + ". Check the podium.kafka settings.";
        }
        return new StartupException(message, failure);
    }
}
