package io.podium.platform.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.podium.platform.NamespaceSettings;
import io.podium.platform.StartupException;
import io.podium.testing.KafkaBroker;
import io.podium.testing.MovableClock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AccessControlEntryFilter;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What keeps Kafka from losing records, on a broker whose defaults would. */
class TopicSafetyTest {
    private static final String UNCLEAN = "unclean.leader.election.enable";
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final Duration WEEK = Duration.ofDays(7);
    private static final String WEEK_MILLIS = Long.toString(WEEK.toMillis());

    private static final KafkaBroker KAFKA = KafkaBroker.started(Map.of(
            UNCLEAN,
            "true",
            "log.retention.check.interval.ms",
            "100",
            "log.initial.task.delay.ms",
            "0",
            "authorizer.class.name",
            "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
            "allow.everyone.if.no.acl.found",
            "true"));
    private static final KafkaSettings SETTINGS = KafkaSettings.of(KAFKA.bootstrapServers());
    private static final Admin ADMIN = Admin.create(SETTINGS.clientProperties());

    private final String name = UUID.randomUUID().toString();
    private final MovableClock clock = new MovableClock(Instant.now());
    private final MeterRegistry meters = new SimpleMeterRegistry();

    @AfterAll
    static void stopKafka() {
        ADMIN.close();
        KAFKA.close();
    }

    @Test
    void noTopicElectsALeaderThatLacksRecords() throws Exception {
        createAsFirstRelease("deltas");
        create("counter-totals-changelog", Map.of("cleanup.policy", "compact"));
        create("other", Map.of());

        open();

        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(Stream.of(
                                "meta",
                                "views",
                                "deltas",
                                "partials",
                                "served",
                                "dead-letters",
                                "articles",
                                "counter-totals-changelog"))
                        .allSatisfy(topic -> assertThat(setting(topic, UNCLEAN)).isEqualTo("false")));
        assertThat(setting("other", UNCLEAN)).isEqualTo("true");
    }

    @ParameterizedTest
    @CsvSource({
        "meta, delete, compact",
        "counter-totals-changelog, delete, compact",
        "counter-buckets-changelog, 'compact,delete', compact",
        "deltas, compact, delete"
    })
    void aTopicWhoseCleanupWouldLoseCountsIsRefused(String topic, String policy, String needed) throws Exception {
        create(topic, Map.of("cleanup.policy", policy));

        assertThatThrownBy(this::open)
                .isInstanceOf(StartupException.class)
                .hasMessageContainingAll(topic + " has cleanup.policy=" + policy, "Set it to " + needed);
    }

    @Test
    void aMetaTopicThatRetentionEmptiedOpensOnceItIsCompacted() throws Exception {
        create("meta", Map.of());
        write("meta", Duration.ZERO);
        ADMIN.deleteRecords(Map.of(partition("meta"), RecordsToDelete.beforeOffset(1)))
                .all()
                .get();
        set("meta", "cleanup.policy", "compact");

        assertThat(open().topics().namespace()).isEqualTo(name);
    }

    @Test
    void aStartingClusterIsWaitedForAndABrokerThatIsDownStillCounts() throws Exception {
        try (KafkaBroker first = KafkaBroker.started(Map.of("offsets.topic.replication.factor", "2"))) {
            KafkaSettings patient = KafkaSettings.of(first.bootstrapServers());
            KafkaSettings hasty =
                    new KafkaSettings(first.bootstrapServers(), null, null, WEEK, Duration.ofSeconds(2), "");
            assertThatThrownBy(() -> Namespace.open(new NamespaceSettings("early", 1), hasty))
                    .isInstanceOf(StartupException.class);

            try (KafkaBroker second = first.startSecond()) {
                assertThat(Namespace.open(new NamespaceSettings("early", 1), patient)
                                .replicationFactor())
                        .isEqualTo((short) 2);
                second.stop();
                assertThat(Namespace.open(new NamespaceSettings("late", 1), patient)
                                .replicationFactor())
                        .isEqualTo((short) 2);
            }
        }
    }

    @Test
    void theBrokerDeletesNothingUncountedHoweverOld() throws Exception {
        createAsFirstRelease("articles");
        open();
        await().atMost(PATIENCE)
                .until(() -> !setting("articles", "retention.ms").equals(WEEK_MILLIS));

        for (String topic : List.of("deltas", "articles", "served")) {
            write(topic, Duration.ofDays(400));
        }
        // The broker has been through every topic by the time that it deletes from this one again.
        await().atMost(PATIENCE).until(() -> start("served") == 1);
        write("served", Duration.ofDays(400));
        await().atMost(PATIENCE).until(() -> start("served") == 2);

        assertThat(start("deltas")).isZero();
        assertThat(start("articles")).isZero();
        assertThat(setting("views", "retention.ms")).isEqualTo(setting("deltas", "retention.ms"));
    }

    @Test
    void onlyWhatIsBothReadAndOldIsTrimmedWhateverTheClock() throws Exception {
        open();
        for (int days : new int[] {9, 8, 6, 5, 4}) {
            write("deltas", Duration.ofDays(days));
        }
        try (Trimmer trimmer = trimmer("deltas")) {
            assertThat(startAfterReading(trimmer, 0)).isZero();
            assertThat(startAfterReading(trimmer, 1))
                    .as("one of two old is read")
                    .isEqualTo(1);
            assertThat(startAfterReading(trimmer, 3)).as("the third is young").isEqualTo(2);
            clock.advance(Duration.ofDays(30));
            assertThat(startAfterReading(trimmer, 4)).as("the fifth is unread").isEqualTo(4);
        }
        assertThat(gauge("topic.expires")).isZero();
        assertThat(gauge("records.at.risk")).isZero();
        assertThat(meters.get("podium.kafka.trim.failures").counter().count()).isZero();
    }

    @Test
    void anOffsetFromBeforeALogLostItsEndTrimsNothing() throws Exception {
        open();
        write("deltas", Duration.ofDays(9));
        try (Trimmer trimmer = trimmer("deltas")) {
            assertThat(startAfterReading(trimmer, 1)).isZero();
            assertThat(startAfterReading(trimmer, 1)).isZero();
        }
    }

    @ParameterizedTest
    @CsvSource({"retention.ms, 2592000000, 1", "retention.bytes, 1000000000, 1", "retention.bytes, -1, 0"})
    void anOperatorsTopicIsNotTrimmedButWatched(String setting, String value, int atRisk) throws Exception {
        Map<String, String> config = new HashMap<>(Map.of("retention.ms", "-1", "min.insync.replicas", "1"));
        config.put(setting, value);
        create("deltas", config);
        open();
        for (Duration age : List.of(Duration.ofDays(9), Duration.ofHours(2), Duration.ZERO)) {
            write("deltas", age);
        }
        try (Trimmer trimmer = trimmer("deltas")) {
            assertThat(startAfterReading(trimmer, 0)).isZero();
            assertThat(startAfterReading(trimmer, 1)).isZero();
        }
        assertThat(setting("deltas", setting)).isEqualTo(value);
        assertThat(gauge("topic.expires")).isEqualTo(atRisk);
        assertThat(gauge("records.at.risk")).isEqualTo(atRisk);
    }

    @Test
    void withoutTheRightToDeleteAnOldTopicKeepsItsRetentionAndANewOneReportsFailures() throws Exception {
        createAsFirstRelease("articles");
        ResourcePattern own = new ResourcePattern(ResourceType.TOPIC, name, PatternType.PREFIXED);
        ADMIN.createAcls(Stream.of(
                                AclOperation.CREATE,
                                AclOperation.READ,
                                AclOperation.WRITE,
                                AclOperation.DESCRIBE_CONFIGS)
                        .map(right -> new AclBinding(
                                own, new AccessControlEntry("User:ANONYMOUS", "*", right, AclPermissionType.ALLOW)))
                        .toList())
                .all()
                .get();
        await().atMost(PATIENCE)
                .until(() -> ADMIN.describeAcls(new AclBindingFilter(own.toFilter(), AccessControlEntryFilter.ANY))
                                .values()
                                .get()
                                .size()
                        == 4);
        open();
        write("deltas", Duration.ofDays(9));
        try (Trimmer trimmer = trimmer("deltas")) {
            assertThat(startAfterReading(trimmer, 0)).isZero();
            assertThat(startAfterReading(trimmer, 1)).isZero();
        }
        assertThat(meters.get("podium.kafka.trim.failures").counter().count()).isEqualTo(1);
        assertThat(setting("articles", "retention.ms")).isEqualTo(WEEK_MILLIS);
    }

    private Namespace open() {
        Namespace.ensureTopic(name + ".articles", name, SETTINGS);
        return Namespace.open(new NamespaceSettings(name, 1), SETTINGS);
    }

    private Trimmer trimmer(String topic) {
        return new Trimmer(SETTINGS, name, List.of(name + "." + topic), meters, clock);
    }

    private long startAfterReading(Trimmer trimmer, long records) throws Exception {
        ADMIN.alterConsumerGroupOffsets(name, Map.of(partition("deltas"), new OffsetAndMetadata(records)))
                .all()
                .get();
        trimmer.round();
        return start("deltas");
    }

    private double gauge(String gauge) {
        return meters.get("podium.kafka." + gauge).gauge().value();
    }

    private void createAsFirstRelease(String topic) throws Exception {
        create(topic, Map.of("retention.ms", WEEK_MILLIS, "min.insync.replicas", "1"));
    }

    private void create(String topic, Map<String, String> config) throws Exception {
        ADMIN.createTopics(List.of(new NewTopic(name + "." + topic, 1, (short) 1).configs(config)))
                .all()
                .get();
        await().atMost(PATIENCE).pollDelay(Duration.ZERO).ignoreExceptions().until(() -> start(topic) == 0);
    }

    private void set(String topic, String setting, String value) throws Exception {
        ADMIN.incrementalAlterConfigs(Map.of(
                        new ConfigResource(ConfigResource.Type.TOPIC, name + "." + topic),
                        List.of(new AlterConfigOp(new ConfigEntry(setting, value), AlterConfigOp.OpType.SET))))
                .all()
                .get();
        await().atMost(PATIENCE).until(() -> setting(topic, setting).equals(value));
    }

    private String setting(String topic, String setting) throws Exception {
        return TopicAdmin.config(ADMIN, name + "." + topic).get().get(setting).value();
    }

    private void write(String topic, Duration age) throws Exception {
        try (var producer = new KafkaProducer<>(
                SETTINGS.clientProperties(), new ByteArraySerializer(), new ByteArraySerializer())) {
            long timeMillis = clock.millis() - age.toMillis();
            producer.send(new ProducerRecord<>(name + "." + topic, 0, timeMillis, new byte[1], new byte[1]))
                    .get();
        }
    }

    private long start(String topic) throws Exception {
        return ADMIN.listOffsets(Map.of(partition(topic), OffsetSpec.earliest()))
                .partitionResult(partition(topic))
                .get()
                .offset();
    }

    private TopicPartition partition(String topic) {
        return new TopicPartition(name + "." + topic, 0);
    }
}
