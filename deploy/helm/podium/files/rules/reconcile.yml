# From the gauges that "podium reconcile" leaves in a Pushgateway.
groups:
  - name: podium-reconcile
    rules:
      - alert: PodiumDriftHigh
        expr: max by (podium_namespace) (podium_reconcile_drift_ratio{podium_namespace!=""}) >= 0.001
        labels: {severity: warning}
        annotations:
          summary: "A list differs from its recount by {{ $value | humanizePercentage }}."
          runbook_url: docs/runbook.md#podiumdrifthigh
      - alert: PodiumDayNotCorrected
        expr: |
          max by (podium_namespace) (podium_reconcile_uncorrected_views{podium_namespace!=""}) > 0
          or max by (podium_namespace) (podium_reconcile_day_complete{podium_namespace!=""}) == 0
        labels: {severity: warning}
        annotations:
          summary: "The latest day could not be recounted, or was not corrected."
          runbook_url: docs/runbook.md#podiumdaynotcorrected
      # In two parts, so that a new site, which has no gauge yet, gets a day for its first run.
      - alert: PodiumReconcileOverdue
        expr: |
          count by (podium_namespace) (up{podium_namespace!="", job="podium-counter"})
          unless time() - max by (podium_namespace) (podium_reconcile_last_success_timestamp_seconds{podium_namespace!=""}) < 12 * 3600
        for: 24h
        labels: {severity: warning}
        annotations:
          summary: "No reconciliation has finished for 36 hours."
          runbook_url: docs/runbook.md#podiumreconcileoverdue
