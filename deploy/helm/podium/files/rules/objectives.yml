# What viewers notice. Every selector holds the same matcher on podium_namespace, which the chart narrows to its own site.
groups:
  - name: podium-availability
    rules:
      # Viewers' requests that reached a service. What the CDN answers is not seen here.
      - record: podium:requests:rate5m
        expr: |
          sum by (podium_namespace, job) (
            rate(http_server_requests_seconds_count{podium_namespace!="", uri=~"/v1/.*|/views/top", uri!~"/v1/admin/.*|/v1/status"}[5m]))
      # By subtraction, so that it is 0 rather than absent before the first error.
      - record: podium:errors:rate5m
        expr: |
          podium:requests:rate5m{podium_namespace!=""} - (
            sum by (podium_namespace, job) (
              rate(http_server_requests_seconds_count{podium_namespace!="", uri=~"/v1/.*|/views/top", uri!~"/v1/admin/.*|/v1/status", status!~"5.."}[5m]))
            or 0 * podium:requests:rate5m{podium_namespace!=""})
      - record: podium:error_ratio:5m
        expr: podium:errors:rate5m{podium_namespace!=""} / podium:requests:rate5m{podium_namespace!=""}
      - record: podium:error_ratio:30m
        expr: |
          sum_over_time(podium:errors:rate5m{podium_namespace!=""}[30m])
          / sum_over_time(podium:requests:rate5m{podium_namespace!=""}[30m])
      - record: podium:error_ratio:1h
        expr: |
          sum_over_time(podium:errors:rate5m{podium_namespace!=""}[1h])
          / sum_over_time(podium:requests:rate5m{podium_namespace!=""}[1h])
      - record: podium:error_ratio:2h
        expr: |
          sum_over_time(podium:errors:rate5m{podium_namespace!=""}[2h])
          / sum_over_time(podium:requests:rate5m{podium_namespace!=""}[2h])
      - record: podium:error_ratio:6h
        expr: |
          sum_over_time(podium:errors:rate5m{podium_namespace!=""}[6h])
          / sum_over_time(podium:requests:rate5m{podium_namespace!=""}[6h])
      - record: podium:error_ratio:1d
        expr: |
          sum_over_time(podium:errors:rate5m{podium_namespace!=""}[1d])
          / sum_over_time(podium:requests:rate5m{podium_namespace!=""}[1d])
      - record: podium:error_ratio:3d
        expr: |
          sum_over_time(podium:errors:rate5m{podium_namespace!=""}[3d])
          / sum_over_time(podium:requests:rate5m{podium_namespace!=""}[3d])

      # For 99.9% over 30 days: 2% of the budget in an hour, or 5% in six. The short window ends the alert with its cause.
      - alert: PodiumErrorBudgetBurningFast
        expr: |
          (podium:error_ratio:1h{podium_namespace!=""} > 14.4 * 0.001 and podium:error_ratio:5m{podium_namespace!=""} > 14.4 * 0.001)
          or
          (podium:error_ratio:6h{podium_namespace!=""} > 6 * 0.001 and podium:error_ratio:30m{podium_namespace!=""} > 6 * 0.001)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.job }} is failing requests fast enough to miss 99.9% within days."
          runbook_url: docs/runbook.md#podiumerrorbudgetburningfast
      # 10% of the budget in a day, or in three.
      - alert: PodiumErrorBudgetBurningSlowly
        expr: |
          (podium:error_ratio:1d{podium_namespace!=""} > 3 * 0.001 and podium:error_ratio:2h{podium_namespace!=""} > 3 * 0.001)
          or
          (podium:error_ratio:3d{podium_namespace!=""} > 1 * 0.001 and podium:error_ratio:6h{podium_namespace!=""} > 1 * 0.001)
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.job }} fails {{ $value | humanizePercentage }} of requests, and will miss 99.9%."
          runbook_url: docs/runbook.md#podiumerrorbudgetburningslowly
      # A service that is gone reports no errors.
      - alert: PodiumServiceDown
        expr: |
          max by (podium_namespace, job) (up{podium_namespace!="", job=~"podium-(ingest|counter|api)"}) == 0
          or absent(up{podium_namespace!="", job="podium-ingest"})
          or absent(up{podium_namespace!="", job="podium-counter"})
          or absent(up{podium_namespace!="", job="podium-api"})
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.job }} has no running instance."
          runbook_url: docs/runbook.md#podiumservicedown

  - name: podium-objectives
    rules:
      # A CDN adds up to 40 s, and the objective is 60 s. A counter's restart is over within the three minutes.
      - alert: PodiumListsStale
        expr: max by (podium_namespace) (podium_api_list_age_seconds{podium_namespace!=""}) > 20
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: "The lists are {{ $value | humanizeDuration }} old."
          runbook_url: docs/runbook.md#podiumlistsstale
      # The age of a missing list is NaN, and so is any sum that it is part of.
      - alert: PodiumListsMissing
        expr: |
          count by (podium_namespace) (podium_api_list_age_seconds{podium_namespace!=""})
          unless count by (podium_namespace) (sum by (podium_namespace, instance) (podium_api_list_age_seconds{podium_namespace!=""}) > -Inf)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "No API instance has a list for every window."
          runbook_url: docs/runbook.md#podiumlistsmissing
      - alert: PodiumReadsSlow
        expr: |
          sum by (podium_namespace) (rate(http_server_requests_seconds_bucket{podium_namespace!="", job="podium-api", uri=~"/v1/top|/views/top", le="0.1"}[5m]))
          / sum by (podium_namespace) (rate(http_server_requests_seconds_count{podium_namespace!="", job="podium-api", uri=~"/v1/top|/views/top"}[5m]))
          < 0.95
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "Only {{ $value | humanizePercentage }} of list reads take under 100 ms."
          runbook_url: docs/runbook.md#podiumreadsslow
      # Only for a site that averages over a view a second: a smaller one has silent minutes.
      - alert: PodiumViewsStopped
        expr: |
          sum by (podium_namespace) (rate(podium_ingest_views_total{podium_namespace!="", outcome="accepted"}[5m])) == 0
          and sum by (podium_namespace) (rate(podium_ingest_views_total{podium_namespace!="", outcome="accepted"}[1d] offset 5m)) > 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "No views are being accepted."
          runbook_url: docs/runbook.md#podiumviewsstopped
      - alert: PodiumViewsRejected
        expr: |
          sum by (podium_namespace) (rate(podium_ingest_views_total{podium_namespace!="", outcome="rejected"}[15m]))
          / sum by (podium_namespace) (rate(podium_ingest_views_received_total{podium_namespace!=""}[15m]))
          > 0.05
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of views are rejected."
          runbook_url: docs/runbook.md#podiumviewsrejected
      # Not an increase: the loss is found as a counter starts, which can be before its first scrape.
      - alert: PodiumViewsLost
        expr: sum by (podium_namespace) (podium_counter_records_lost_total{podium_namespace!=""}) > 0
        labels: {severity: critical}
        annotations:
          summary: "Kafka deleted records before they were counted."
          runbook_url: docs/runbook.md#podiumviewslost
