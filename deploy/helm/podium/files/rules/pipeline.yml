# What viewers do not notice yet.
groups:
  - name: podium-pipeline
    rules:
      - alert: PodiumInstanceDown
        expr: up{podium_namespace!="", job=~"podium-(ingest|counter|api)"} == 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} does not answer."
          runbook_url: docs/runbook.md#podiuminstancedown
      - alert: PodiumListStoreFailing
        expr: |
          sum by (podium_namespace) (rate(podium_counter_lists_written_total{podium_namespace!="", outcome="failed"}[2m])) > 0
          or sum by (podium_namespace) (rate(podium_api_store_reads_total{podium_namespace!="", result="failed"}[2m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Reads or writes of Redis are failing."
          runbook_url: docs/runbook.md#podiumliststorefailing
      - alert: PodiumCounterDiskFilling
        expr: |
          podium_counter_store_disk_free_bytes{podium_namespace!=""}
          / podium_counter_store_disk_size_bytes{podium_namespace!=""} < 0.2
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The volume of {{ $labels.instance }} has {{ $value | humanizePercentage }} free."
          runbook_url: docs/runbook.md#podiumcounterdiskfilling
      - alert: PodiumClockWrong
        expr: max by (podium_namespace) (podium_counter_recent_incident{podium_namespace!="", kind="clock"}) > 0
        labels: {severity: warning}
        annotations:
          summary: "The clock of a counter or a broker is wrong, or was within the last hour."
          runbook_url: docs/runbook.md#podiumclockwrong
      - alert: PodiumLogDamaged
        expr: max by (podium_namespace, kind) (podium_counter_recent_incident{podium_namespace!="", kind=~"views|deltas"}) > 0
        labels: {severity: warning}
        annotations:
          summary: "Records are missing from the {{ $labels.kind }} topic."
          runbook_url: docs/runbook.md#podiumlogdamaged
      - alert: PodiumUnreadableRecords
        expr: sum by (podium_namespace) (increase(podium_counter_dead_letters_total{podium_namespace!=""}[1h])) > 0
        labels: {severity: warning}
        annotations:
          summary: "The counter has set aside records that it cannot read."
          runbook_url: docs/runbook.md#podiumunreadablerecords
      - alert: PodiumSourceBehind
        expr: min by (podium_namespace) (podium_source_lag_seconds{podium_namespace!=""}) > 120
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Views wait in the site's own topic, or it cannot be reached."
          runbook_url: docs/runbook.md#podiumsourcebehind
      - alert: PodiumSourceRejecting
        expr: |
          sum by (podium_namespace) (rate(podium_source_records_total{podium_namespace!="", outcome="rejected"}[10m]))
          > 0.01 * sum by (podium_namespace) (rate(podium_source_records_total{podium_namespace!="", reason!="unwanted"}[10m]))
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Over 1% of the views in the site's own topic are rejected."
          runbook_url: docs/runbook.md#podiumsourcerejecting
      # The second half is for when no process is left to measure the wait.
      - alert: PodiumRecordsAtRisk
        expr: |
          max by (podium_namespace, topic) (podium_kafka_records_at_risk{podium_namespace!=""}) > 0
          or (
            max by (podium_namespace, topic) (last_over_time(podium_kafka_topic_expires{podium_namespace!=""}[7d])) > 0
            unless on (podium_namespace, topic) podium_kafka_topic_expires{podium_namespace!=""}
          )
        for: 15m
        labels: {severity: critical}
        annotations:
          summary: "Records wait in {{ $labels.topic }}, where Kafka will delete them, counted or not."
          runbook_url: docs/runbook.md#podiumrecordsatrisk
      - alert: PodiumTrimmingFailing
        expr: sum by (podium_namespace, topic) (increase(podium_kafka_trim_failures_total{podium_namespace!=""}[10m])) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "Podium cannot trim or watch {{ $labels.topic }}."
          runbook_url: docs/runbook.md#podiumtrimmingfailing
