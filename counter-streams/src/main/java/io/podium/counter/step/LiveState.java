package io.podium.counter.step;

import io.podium.counter.backup.BackupDesk;
import io.podium.counter.chart.ChartDesk;
import io.podium.counter.model.Rules;
import io.podium.counter.totals.ActiveTable;

/** What a partition's ledger holds in memory and shares with queries, which run on other threads. */
public record LiveState(ActiveTable table, ChartDesk charts, BackupDesk backups) {
    public static LiveState of(Rules rules) {
        return new LiveState(new ActiveTable(), new ChartDesk(rules), new BackupDesk());
    }
}
