# For docker-compose.yml. The rules and dashboards need these job names, and podium_namespace on every target.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [/etc/podium/rules/*.yml]

scrape_configs:
  - job_name: podium-ingest
    metrics_path: /actuator/prometheus
    static_configs: [{targets: ["ingest:8081"], labels: {podium_namespace: podium}}]
  - job_name: podium-counter
    metrics_path: /actuator/prometheus
    static_configs: [{targets: ["counter:8081"], labels: {podium_namespace: podium}}]
  - job_name: podium-api
    metrics_path: /actuator/prometheus
    static_configs: [{targets: ["api:8081"], labels: {podium_namespace: podium}}]
  # By DNS, so that without the profile "news" there is no target to be down.
  - job_name: podium-news-crawler
    metrics_path: /actuator/prometheus
    dns_sd_configs: [{names: [news-crawler], type: A, port: 8081}]
    relabel_configs: [{target_label: podium_namespace, replacement: podium}]
  - job_name: podium-news-stories
    metrics_path: /actuator/prometheus
    dns_sd_configs: [{names: [news-stories], type: A, port: 8081}]
    relabel_configs: [{target_label: podium_namespace, replacement: podium}]
  - job_name: podium-news-api
    metrics_path: /actuator/prometheus
    dns_sd_configs: [{names: [news-api], type: A, port: 8081}]
    relabel_configs: [{target_label: podium_namespace, replacement: podium}]
  - job_name: pushgateway
    honor_labels: true
    static_configs: [{targets: ["pushgateway:9091"]}]
