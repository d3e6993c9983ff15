package io.podium.system.faults;

import io.podium.system.kit.Deployment.ServiceProcess;
import io.podium.system.kit.PodiumProcess;
import io.podium.system.kit.Release;

/** Replaces release 0.1.0 with this build under load, in the order that the changelog gives. */
final class RollingUpgrade {
    private RollingUpgrade() {}

    static void perform(Trial trial) {
        FaultLog.note("UPGRADE");
        Site site = trial.site;
        site.launcher = Release.builtLauncher();
        // What a rollout does if nobody has stopped the counters.
        PodiumProcess early = replace(site, site.counters.get(0));
        if (early.awaitExit() == 0 || !early.output().contains("stop every such counter first")) {
            trial.history.complain("A new counter did not refuse to start beside an old one: " + early.logs());
        }
        trial.awaitLists();

        site.counters.forEach(counter -> counter.process().stop());
        site.counters.forEach(counter -> replace(site, counter));
        site.heal();
        trial.measureLists("old APIs serve the new counters' lists");
        site.ingests.forEach(ingest -> {
            replace(site, ingest);
            ingest.awaitReady();
        });
        site.apis.forEach(api -> trial.readerOf(api).pauseFor(() -> {
            replace(site, api);
            api.awaitReady();
        }));
        trial.awaitLists();
    }

    private static PodiumProcess replace(Site site, ServiceProcess service) {
        service.process().stop();
        site.hostOf(service).install(site.launcher);
        service.process().start();
        return service.process();
    }
}
