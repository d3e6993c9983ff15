package io.podium.system.faults;

import static io.podium.system.kit.Deployment.TOPICS;
import static io.podium.system.kit.Patience.await;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.podium.core.VideoId;
import io.podium.core.log.Commands;
import io.podium.core.proto.ViewsProto.Details;
import io.podium.system.kit.Deployment.ServiceProcess;
import io.podium.system.kit.Http;
import io.podium.testing.KafkaBroker;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;

/**
 * A counter is away while a title is erased, and until the changelog has forgotten that. It comes back with the title in
 * its store, as the owner or as a standby, and must not serve it when it is the only counter left.
 */
final class OldVolume {
    private static final ConfigResource CHANGELOG =
            new ConfigResource(ConfigResource.Type.TOPIC, TOPICS.counterGroup() + "-totals-changelog");
    private static final Map<String, String> FORGETFUL = Map.of(
            "delete.retention.ms", "10000",
            "min.compaction.lag.ms", "0",
            "min.cleanable.dirty.ratio", "0",
            "segment.ms", "1000");

    private OldVolume() {}

    static void bringBack(Trial trial) throws Exception {
        String video = "erased-" + System.currentTimeMillis();
        ServiceProcess victim = trial.site.counters.get(0);
        Http victimsApi = trial.site.apis.get(0).http();
        setTitle(trial, video, "To be erased");
        await("the title").until(() -> !title(victimsApi, video).isEmpty());
        trial.awaitLists();
        victim.process().stop();
        trial.totalsChangelogHasForgotten = true;

        Admin admin = trial.site.brokers.admin();
        Config usual = admin.describeConfigs(List.of(CHANGELOG)).all().get().get(CHANGELOG);
        configure(
                admin,
                FORGETFUL.entrySet().stream()
                        .map(entry -> new ConfigEntry(entry.getKey(), entry.getValue()))
                        .toList());
        setTitle(trial, video, "");
        await("the changelog to forget the title")
                .until(() -> KafkaBroker.records(trial.site.brokers.plainServers(), CHANGELOG.name()).stream()
                        .noneMatch(record -> new String(record.key(), ISO_8859_1).endsWith(video)));
        trial.site.heal();
        trial.awaitLists();
        configure(admin, FORGETFUL.keySet().stream().map(usual::get).toList());

        List<ServiceProcess> others = trial.site.counters.subList(1, trial.site.counters.size());
        others.forEach(counter -> counter.process().stop());
        trial.awaitLists();
        if (!title(victimsApi, video).isEmpty()) {
            trial.history.complain(
                    "An erased title came back: " + victim.process().logs());
        }
        trial.site.heal();
    }

    private static void setTitle(Trial trial, String video, String title) {
        trial.administrator.send(List.of(Commands.on(VideoId.of(video))
                .setDetails(Details.newBuilder().setTitle(title))
                .build()));
    }

    private static String title(Http api, String video) {
        return api.jsonOnceAvailable("/v1/videos?id=" + video)
                .at("/videos/0/title")
                .asString("");
    }

    private static void configure(Admin admin, List<ConfigEntry> settings) throws Exception {
        List<AlterConfigOp> changes = settings.stream()
                .map(setting -> new AlterConfigOp(setting, AlterConfigOp.OpType.SET))
                .toList();
        admin.incrementalAlterConfigs(Map.of(CHANGELOG, changes)).all().get();
    }
}
