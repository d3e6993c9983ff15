# promtool test rules deploy/prometheus/overdue-test.yml
# This case lasts 37 hours, so it has a file of its own that loads no other rules.
rule_files: [../helm/podium/files/rules/reconcile.yml]
evaluation_interval: 1m

tests:
  - name: one site is reconciled every night, and another only once
    interval: 4m
    input_series:
      - {series: 'up{podium_namespace="nightly", job="podium-counter"}', values: 1x560}
      - {series: 'up{podium_namespace="once", job="podium-counter"}', values: 1x560}
      - {series: 'podium_reconcile_last_success_timestamp_seconds{podium_namespace="nightly"}', values: 0x359 86400x200}
      - {series: 'podium_reconcile_last_success_timestamp_seconds{podium_namespace="once"}', values: 0x560}
    alert_rule_test:
      - {alertname: PodiumReconcileOverdue, eval_time: 35h}
      - alertname: PodiumReconcileOverdue
        eval_time: 37h
        exp_alerts:
          - exp_labels: {podium_namespace: once, severity: warning}
            exp_annotations: {summary: No reconciliation has finished for 36 hours., runbook_url: "docs/runbook.md#podiumreconcileoverdue"}
