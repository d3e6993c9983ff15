# promtool test rules deploy/prometheus/alerts-test.yml
# A check without exp_alerts says that the alert is quiet. Series have a value a minute unless "interval" says otherwise.
rule_files: [../helm/podium/files/rules/*.yml]
evaluation_interval: 1m

tests:
  - name: an outage pages at once, and stops paging once it is over
    interval: 1m
    input_series:
      - series: http_server_requests_seconds_count{podium_namespace="p", job="podium-api", uri="/v1/top", status="200"}
        values: 0+600x60 36000x19 36600+600x60
      - series: http_server_requests_seconds_count{podium_namespace="p", job="podium-api", uri="/v1/top", status="503"}
        values: 0x60 600+600x19 12000x60
    alert_rule_test:
      - {alertname: PodiumErrorBudgetBurningFast, eval_time: 60m}
      - alertname: PodiumErrorBudgetBurningFast
        eval_time: 66m
        exp_alerts:
          - exp_labels: {podium_namespace: p, job: podium-api, severity: critical}
            exp_annotations:
              summary: podium-api is failing requests fast enough to miss 99.9% within days.
              runbook_url: docs/runbook.md#podiumerrorbudgetburningfast
      - {alertname: PodiumErrorBudgetBurningFast, eval_time: 125m}

  - name: 0.4% of errors only warns; 0.05%, clients' mistakes and admin routes do nothing
    interval: 1m
    input_series:
      - series: http_server_requests_seconds_count{podium_namespace="p", job="podium-ingest", uri="/v1/views", status="202"}
        values: 0+996x90
      - series: http_server_requests_seconds_count{podium_namespace="p", job="podium-ingest", uri="/v1/views", status="503"}
        values: 0+4x90
      - series: http_server_requests_seconds_count{podium_namespace="p", job="podium-api", uri="/v1/top", status="400"}
        values: 0+1999x90
      - series: http_server_requests_seconds_count{podium_namespace="p", job="podium-api", uri="/v1/top", status="503"}
        values: 0+1x90
      - series: http_server_requests_seconds_count{podium_namespace="p", job="podium-api", uri="/v1/admin/export", status="503"}
        values: 0+500x90
    alert_rule_test:
      - {alertname: PodiumErrorBudgetBurningFast, eval_time: 90m}
      - {alertname: PodiumErrorBudgetBurningSlowly, eval_time: 30m}
      - alertname: PodiumErrorBudgetBurningSlowly
        eval_time: 90m
        exp_alerts:
          - exp_labels: {podium_namespace: p, job: podium-ingest, severity: warning}
            exp_annotations:
              summary: podium-ingest fails 0.4% of requests, and will miss 99.9%.
              runbook_url: docs/runbook.md#podiumerrorbudgetburningslowly

  - name: one instance warns, and the last one pages
    interval: 1m
    input_series:
      - {series: 'up{podium_namespace="p", job="podium-ingest", instance="i"}', values: 1x40}
      - {series: 'up{podium_namespace="p", job="podium-api", instance="a"}', values: 1x29 stale}
      - {series: 'up{podium_namespace="p", job="podium-counter", instance="c0"}', values: 1x4 0x35}
      - {series: 'up{podium_namespace="p", job="podium-counter", instance="c1"}', values: 1x29 stale}
    alert_rule_test:
      - {alertname: PodiumInstanceDown, eval_time: 15m}
      - alertname: PodiumInstanceDown
        eval_time: 25m
        exp_alerts:
          - exp_labels: {podium_namespace: p, job: podium-counter, instance: c0, severity: warning}
            exp_annotations: {summary: c0 does not answer., runbook_url: "docs/runbook.md#podiuminstancedown"}
      - {alertname: PodiumServiceDown, eval_time: 25m}
      - alertname: PodiumServiceDown
        eval_time: 35m
        exp_alerts:
          - exp_labels: {podium_namespace: p, job: podium-counter, severity: critical}
            exp_annotations: {summary: podium-counter has no running instance., runbook_url: "docs/runbook.md#podiumservicedown"}
          - exp_labels: {job: podium-api, severity: critical}
            exp_annotations: {summary: podium-api has no running instance., runbook_url: "docs/runbook.md#podiumservicedown"}

  - name: a restart does not page, and a stall does
    interval: 1m
    input_series:
      - {series: 'podium_api_list_age_seconds{podium_namespace="p", instance="a", window="1h"}', values: 4 4 45 105 4 4 60+60x10}
      - {series: 'podium_api_list_age_seconds{podium_namespace="p", instance="starting", window="1h"}', values: NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN}
      - {series: 'podium_api_list_age_seconds{podium_namespace="q", instance="b", window="1h"}', values: NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN}
      - {series: 'podium_api_list_age_seconds{podium_namespace="q", instance="b", window="1d"}', values: 4x10}
    alert_rule_test:
      - {alertname: PodiumListsStale, eval_time: 3m}
      - alertname: PodiumListsStale
        eval_time: 9m
        exp_alerts:
          - exp_labels: {podium_namespace: p, severity: critical}
            exp_annotations: {summary: The lists are 4m 0s old., runbook_url: "docs/runbook.md#podiumlistsstale"}
      - {alertname: PodiumListsMissing, eval_time: 3m}
      - alertname: PodiumListsMissing
        eval_time: 9m
        exp_alerts:
          - exp_labels: {podium_namespace: q, severity: critical}
            exp_annotations: {summary: No API instance has a list for every window., runbook_url: "docs/runbook.md#podiumlistsmissing"}

  - name: reads turn slow
    interval: 1m
    input_series:
      - series: http_server_requests_seconds_count{podium_namespace="p", job="podium-api", uri="/v1/top"}
        values: 0+100x40
      - series: http_server_requests_seconds_bucket{podium_namespace="p", job="podium-api", uri="/v1/top", le="0.1"}
        values: 0+96x20 2010+90x19
    alert_rule_test:
      - {alertname: PodiumReadsSlow, eval_time: 20m}
      - alertname: PodiumReadsSlow
        eval_time: 40m
        exp_alerts:
          - exp_labels: {podium_namespace: p, severity: critical}
            exp_annotations: {summary: Only 90% of list reads take under 100 ms., runbook_url: "docs/runbook.md#podiumreadsslow"}

  - name: silence pages on a busy site alone
    interval: 1m
    input_series:
      - {series: 'podium_ingest_views_total{podium_namespace="busy", outcome="accepted"}', values: 0+60000x30 1800000x20}
      - {series: 'podium_ingest_views_total{podium_namespace="small", outcome="accepted"}', values: 0+5x30 150x20}
    alert_rule_test:
      - {alertname: PodiumViewsStopped, eval_time: 30m}
      - alertname: PodiumViewsStopped
        eval_time: 45m
        exp_alerts:
          - exp_labels: {podium_namespace: busy, severity: critical}
            exp_annotations: {summary: No views are being accepted., runbook_url: "docs/runbook.md#podiumviewsstopped"}

  - name: a broken player is rejected
    interval: 1m
    input_series:
      - {series: 'podium_ingest_views_received_total{podium_namespace="p"}', values: 0+100x70}
      - {series: 'podium_ingest_views_total{podium_namespace="p", outcome="rejected"}', values: 0+4x30 140+20x39}
    alert_rule_test:
      - {alertname: PodiumViewsRejected, eval_time: 30m}
      - alertname: PodiumViewsRejected
        eval_time: 70m
        exp_alerts:
          - exp_labels: {podium_namespace: p, severity: warning}
            exp_annotations: {summary: 20% of views are rejected., runbook_url: "docs/runbook.md#podiumviewsrejected"}

  - name: the pipeline's own faults begin after half an hour
    interval: 1m
    input_series:
      - {series: 'podium_counter_records_lost_total{podium_namespace="p", instance="old"}', values: 0x60}
      - {series: 'podium_counter_records_lost_total{podium_namespace="p", instance="new"}', values: _x31 7x29}
      - {series: 'podium_counter_lists_written_total{podium_namespace="p", outcome="failed"}', values: 0x25 9x4 10+1x29}
      - {series: 'podium_counter_store_disk_size_bytes{podium_namespace="p", instance="c0"}', values: 100x60}
      - {series: 'podium_counter_store_disk_free_bytes{podium_namespace="p", instance="c0"}', values: 25x30 10x29}
      - {series: 'podium_counter_recent_incident{podium_namespace="p", kind="clock"}', values: 0x30 1x29}
      - {series: 'podium_counter_recent_incident{podium_namespace="p", kind="views"}', values: 0x30 1x29}
      - {series: 'podium_counter_dead_letters_total{podium_namespace="p"}', values: 0x30 1x29}
    alert_rule_test:
      - {alertname: PodiumViewsLost, eval_time: 30m}
      - {alertname: PodiumListStoreFailing, eval_time: 27m}
      - {alertname: PodiumCounterDiskFilling, eval_time: 30m}
      - {alertname: PodiumClockWrong, eval_time: 30m}
      - {alertname: PodiumLogDamaged, eval_time: 30m}
      - {alertname: PodiumUnreadableRecords, eval_time: 30m}
      - alertname: PodiumViewsLost
        eval_time: 32m
        exp_alerts:
          - exp_labels: {podium_namespace: p, severity: critical}
            exp_annotations: {summary: Kafka deleted records before they were counted., runbook_url: "docs/runbook.md#podiumviewslost"}
      - alertname: PodiumListStoreFailing
        eval_time: 55m
        exp_alerts:
          - exp_labels: {podium_namespace: p, severity: warning}
            exp_annotations: {summary: Reads or writes of Redis are failing., runbook_url: "docs/runbook.md#podiumliststorefailing"}
      - alertname: PodiumCounterDiskFilling
        eval_time: 55m
        exp_alerts:
          - exp_labels: {podium_namespace: p, instance: c0, severity: warning}
            exp_annotations: {summary: The volume of c0 has 10% free., runbook_url: "docs/runbook.md#podiumcounterdiskfilling"}
      - alertname: PodiumClockWrong
        eval_time: 32m
        exp_alerts:
          - exp_labels: {podium_namespace: p, severity: warning}
            exp_annotations:
              summary: The clock of a counter or a broker is wrong, or was within the last hour.
              runbook_url: docs/runbook.md#podiumclockwrong
      - alertname: PodiumLogDamaged
        eval_time: 32m
        exp_alerts:
          - exp_labels: {podium_namespace: p, kind: views, severity: warning}
            exp_annotations: {summary: Records are missing from the views topic., runbook_url: "docs/runbook.md#podiumlogdamaged"}
      - alertname: PodiumUnreadableRecords
        eval_time: 55m
        exp_alerts:
          - exp_labels: {podium_namespace: p, severity: warning}
            exp_annotations:
              summary: The counter has set aside records that it cannot read.
              runbook_url: docs/runbook.md#podiumunreadablerecords

  - name: records wait in topics that Kafka empties by age, with the counters behind or off
    interval: 1m
    input_series:
      - {series: 'podium_kafka_topic_expires{podium_namespace="p", topic="behind"}', values: 1x70}
      - {series: 'podium_kafka_records_at_risk{podium_namespace="p", topic="behind"}', values: 0x20 9x49}
      - {series: 'podium_kafka_topic_expires{podium_namespace="p", topic="off"}', values: 1x20}
      - {series: 'podium_kafka_topic_expires{podium_namespace="p", topic="off-but-kept"}', values: 0x20}
      - {series: 'podium_kafka_topic_expires{podium_namespace="p", topic="moved", instance="old"}', values: 1x20}
      - {series: 'podium_kafka_topic_expires{podium_namespace="p", topic="moved", instance="new"}', values: _x28 1x41}
      - {series: 'podium_kafka_trim_failures_total{podium_namespace="p", topic="denied"}', values: 0x20 2+2x49}
      - {series: 'podium_kafka_trim_failures_total{podium_namespace="p", topic="once"}', values: 0x20 1x49}
    alert_rule_test:
      - {alertname: PodiumRecordsAtRisk, eval_time: 30m}
      - {alertname: PodiumTrimmingFailing, eval_time: 30m}
      - alertname: PodiumRecordsAtRisk
        eval_time: 60m
        exp_alerts:
          - exp_labels: {podium_namespace: p, topic: behind, severity: critical}
            exp_annotations:
              summary: Records wait in behind, where Kafka will delete them, counted or not.
              runbook_url: docs/runbook.md#podiumrecordsatrisk
          - exp_labels: {podium_namespace: p, topic: "off", severity: critical}
            exp_annotations:
              summary: Records wait in off, where Kafka will delete them, counted or not.
              runbook_url: docs/runbook.md#podiumrecordsatrisk
      - alertname: PodiumTrimmingFailing
        eval_time: 60m
        exp_alerts:
          - exp_labels: {podium_namespace: p, topic: denied, severity: warning}
            exp_annotations: {summary: Podium cannot trim or watch denied., runbook_url: "docs/runbook.md#podiumtrimmingfailing"}

  - name: a reconciliation finds drift, and cannot recount another site's day
    interval: 1m
    input_series:
      - {series: 'podium_reconcile_drift_ratio{podium_namespace="p", window="1d"}', values: 0.0009 0.002}
      - {series: 'podium_reconcile_uncorrected_views{podium_namespace="p"}', values: 0 40}
      - {series: 'podium_reconcile_day_complete{podium_namespace="q"}', values: 1 0}
    alert_rule_test:
      - {alertname: PodiumDriftHigh, eval_time: 0m}
      - {alertname: PodiumDayNotCorrected, eval_time: 0m}
      - alertname: PodiumDriftHigh
        eval_time: 1m
        exp_alerts:
          - exp_labels: {podium_namespace: p, severity: warning}
            exp_annotations: {summary: A list differs from its recount by 0.2%., runbook_url: "docs/runbook.md#podiumdrifthigh"}
      - alertname: PodiumDayNotCorrected
        eval_time: 1m
        exp_alerts:
          - exp_labels: {podium_namespace: p, severity: warning}
            exp_annotations: &uncorrected
              summary: The latest day could not be recounted, or was not corrected.
              runbook_url: docs/runbook.md#podiumdaynotcorrected
          - exp_labels: {podium_namespace: q, severity: warning}
            exp_annotations: *uncorrected

  - name: a news service whose last target vanishes pages
    interval: 1m
    input_series:
      - series: up{podium_namespace="p", job="podium-news-api", instance="a"}
        values: 1x10 0x30
      - series: up{podium_namespace="p", job="podium-news-api", instance="b"}
        values: 1x20 stale
    alert_rule_test:
      - {alertname: PodiumNewsServiceDown, eval_time: 20m}
      - alertname: PodiumNewsServiceDown
        eval_time: 27m
        exp_alerts:
          - exp_labels: {podium_namespace: p, job: podium-news-api, severity: critical}
            exp_annotations:
              summary: podium-news-api has no running instance.
              runbook_url: docs/runbook.md#podiumnewsservicedown

  - name: news falls behind at each stage
    interval: 1m
    input_series:
      - series: podium_news_list_age_seconds{podium_namespace="p"}
        values: 20x20 90x20
      - series: podium_news_sources_overdue_seconds{podium_namespace="p"}
        values: 1x20 180x20
      - series: podium_news_stories_lag_seconds{podium_namespace="p"}
        values: 300x8 0x11 240x20
      - series: podium_news_sources{podium_namespace="p"}
        values: 100x90
      - series: podium_news_sources_failing{podium_namespace="p"}
        values: 10x20 40x70
    alert_rule_test:
      - {alertname: PodiumNewsFeedsStale, eval_time: 20m}
      - alertname: PodiumNewsFeedsStale
        eval_time: 25m
        exp_alerts:
          - exp_labels: {podium_namespace: p, severity: critical}
            exp_annotations:
              summary: The feeds are 1m 30s old.
              runbook_url: docs/runbook.md#podiumnewsfeedsstale
      - {alertname: PodiumNewsCrawlBehind, eval_time: 20m}
      - alertname: PodiumNewsCrawlBehind
        eval_time: 35m
        exp_alerts:
          - exp_labels: {podium_namespace: p, severity: warning}
            exp_annotations:
              summary: Sources wait 3m 0s past their time.
              runbook_url: docs/runbook.md#podiumnewscrawlbehind
      - {alertname: PodiumNewsStoriesBehind, eval_time: 8m}
      - alertname: PodiumNewsStoriesBehind
        eval_time: 35m
        exp_alerts:
          - exp_labels: {podium_namespace: p, severity: warning}
            exp_annotations:
              summary: Articles wait 4m 0s for the clusterer.
              runbook_url: docs/runbook.md#podiumnewsstoriesbehind
      - {alertname: PodiumNewsSourcesFailing, eval_time: 70m}
      - alertname: PodiumNewsSourcesFailing
        eval_time: 85m
        exp_alerts:
          - exp_labels: {podium_namespace: p, severity: warning}
            exp_annotations:
              summary: 40% of the sources fail.
              runbook_url: docs/runbook.md#podiumnewssourcesfailing

  - name: feeds turn slow and fall back, and articles stop
    interval: 1m
    input_series:
      - series: http_server_requests_seconds_count{podium_namespace="p", job="podium-news-api", uri="/v1/feed"}
        values: 0+100x60
      - series: http_server_requests_seconds_bucket{podium_namespace="p", job="podium-news-api", uri="/v1/feed", le="0.2"}
        values: 0+100x20 2080+80x40
      - series: podium_news_personal_feeds_total{podium_namespace="p", outcome="personal"}
        values: 0+60x60
      - series: podium_news_personal_feeds_total{podium_namespace="p", outcome="fallback"}
        values: 0x20 60+60x40
      - series: podium_news_articles_total{podium_namespace="p", outcome="stored"}
        values: 0+1000x30 30000x30
    alert_rule_test:
      - {alertname: PodiumNewsFeedsSlow, eval_time: 20m}
      - alertname: PodiumNewsFeedsSlow
        eval_time: 40m
        exp_alerts:
          - exp_labels: {podium_namespace: p, severity: critical}
            exp_annotations:
              summary: Only 80% of feeds take under 200 ms.
              runbook_url: docs/runbook.md#podiumnewsfeedsslow
      - {alertname: PodiumNewsPersonalFeedsFallingBack, eval_time: 20m}
      - alertname: PodiumNewsPersonalFeedsFallingBack
        eval_time: 40m
        exp_alerts:
          - exp_labels: {podium_namespace: p, severity: warning}
            exp_annotations:
              summary: 50% of personal feeds are the public one.
              runbook_url: docs/runbook.md#podiumnewspersonalfeedsfallingback
      - {alertname: PodiumNewsArticlesStopped, eval_time: 40m}
      - alertname: PodiumNewsArticlesStopped
        eval_time: 55m
        exp_alerts:
          - exp_labels: {podium_namespace: p, severity: critical}
            exp_annotations:
              summary: No articles are being stored.
              runbook_url: docs/runbook.md#podiumnewsarticlesstopped

  - name: a source that stalls or changes its form warns; a short backlog and a rare bad record do not
    interval: 1m
    input_series:
      - series: podium_source_lag_seconds{podium_namespace="p"}
        values: 0x10 60+60x5 0x13 60+60x30
      - series: podium_source_records_total{podium_namespace="p", outcome="accepted", reason="none"}
        values: 0+1000x60
      - series: podium_source_records_total{podium_namespace="p", outcome="ignored", reason="unwanted"}
        values: 0+90000x60
      - series: podium_source_records_total{podium_namespace="p", outcome="rejected", reason="malformed"}
        values: 0+1x30 130+100x29
    alert_rule_test:
      - {alertname: PodiumSourceBehind, eval_time: 16m}
      - {alertname: PodiumSourceRejecting, eval_time: 30m}
      - alertname: PodiumSourceBehind
        eval_time: 55m
        exp_alerts:
          - exp_labels: {podium_namespace: p, severity: warning}
            exp_annotations:
              summary: Views wait in the site's own topic, or it cannot be reached.
              runbook_url: docs/runbook.md#podiumsourcebehind
      - alertname: PodiumSourceRejecting
        eval_time: 55m
        exp_alerts:
          - exp_labels: {podium_namespace: p, severity: warning}
            exp_annotations:
              summary: Over 1% of the views in the site's own topic are rejected.
              runbook_url: docs/runbook.md#podiumsourcerejecting
