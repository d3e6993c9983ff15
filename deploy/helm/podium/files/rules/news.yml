# News. Its share of failed requests is under the error budget alerts of objectives.yml.
groups:
  - name: podium-news
    rules:
      # Not absent(): where news is off, it must stay quiet.
      - alert: PodiumNewsServiceDown
        expr: |
          max by (podium_namespace, job) (max_over_time(up{podium_namespace!="", job=~"podium-news-.+"}[1d]))
          unless max by (podium_namespace, job) (up{podium_namespace!="", job=~"podium-news-.+"}) == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.job }} has no running instance."
          runbook_url: docs/runbook.md#podiumnewsservicedown
      - alert: PodiumNewsFeedsStale
        expr: max by (podium_namespace) (podium_news_list_age_seconds{podium_namespace!=""}) > 60
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: "The feeds are {{ $value | humanizeDuration }} old."
          runbook_url: docs/runbook.md#podiumnewsfeedsstale
      - alert: PodiumNewsFeedsSlow
        expr: |
          sum by (podium_namespace) (rate(http_server_requests_seconds_bucket{podium_namespace!="", job="podium-news-api", uri=~"/v1/feed.*", le="0.2"}[5m]))
          / sum by (podium_namespace) (rate(http_server_requests_seconds_count{podium_namespace!="", job="podium-news-api", uri=~"/v1/feed.*"}[5m]))
          < 0.95
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "Only {{ $value | humanizePercentage }} of feeds take under 200 ms."
          runbook_url: docs/runbook.md#podiumnewsfeedsslow
      # Only for a site that averages six articles a minute: a smaller one has silent nights.
      - alert: PodiumNewsArticlesStopped
        expr: |
          sum by (podium_namespace) (rate(podium_news_articles_total{podium_namespace!="", outcome="stored"}[15m])) == 0
          and sum by (podium_namespace) (rate(podium_news_articles_total{podium_namespace!="", outcome="stored"}[1d] offset 15m)) > 0.1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "No articles are being stored."
          runbook_url: docs/runbook.md#podiumnewsarticlesstopped
      - alert: PodiumNewsCrawlBehind
        expr: max by (podium_namespace) (podium_news_sources_overdue_seconds{podium_namespace!=""}) > 120
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Sources wait {{ $value | humanizeDuration }} past their time."
          runbook_url: docs/runbook.md#podiumnewscrawlbehind
      # A restart reads the window back within the ten minutes.
      - alert: PodiumNewsStoriesBehind
        expr: max by (podium_namespace) (podium_news_stories_lag_seconds{podium_namespace!=""}) > 120
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Articles wait {{ $value | humanizeDuration }} for the clusterer."
          runbook_url: docs/runbook.md#podiumnewsstoriesbehind
      - alert: PodiumNewsSourcesFailing
        expr: max by (podium_namespace) (podium_news_sources_failing{podium_namespace!=""} / podium_news_sources{podium_namespace!=""}) > 0.25
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of the sources fail."
          runbook_url: docs/runbook.md#podiumnewssourcesfailing
      - alert: PodiumNewsPersonalFeedsFallingBack
        expr: |
          sum by (podium_namespace) (rate(podium_news_personal_feeds_total{podium_namespace!="", outcome="fallback"}[5m]))
          / sum by (podium_namespace) (rate(podium_news_personal_feeds_total{podium_namespace!=""}[5m]))
          > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of personal feeds are the public one."
          runbook_url: docs/runbook.md#podiumnewspersonalfeedsfallingback
