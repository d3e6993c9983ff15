{{- $monitoring := .Values.monitoring }}
{{- $optional := dict
    "reconcile.yml" (and .Values.reconcile.enabled .Values.reconcile.pushgateway)
    "news.yml" .Values.news.enabled
    "news.json" .Values.news.enabled }}
{{- if $monitoring.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- include "podium.metadata" (list . "metrics") | nindent 2 }}
    {{- with $monitoring.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  selector:
    matchLabels:
      {{- include "podium.releaseSelector" . | nindent 6 }}
  endpoints:
    - port: management
      path: /actuator/prometheus
      interval: 15s
      # The three labels that the rules and dashboards go by, whatever the release is called.
      relabelings:
        - action: replace
          sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component]
          targetLabel: job
          replacement: podium-$1
        - action: replace
          sourceLabels: [__meta_kubernetes_pod_name]
          targetLabel: instance
        - action: replace
          targetLabel: podium_namespace
          replacement: {{ .Values.namespace | quote }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "podium.metadata" (list . "rules") | nindent 2 }}
    {{- with $monitoring.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  groups:
    {{- range $path, $_ := .Files.Glob "files/rules/*.yml" }}
    {{- if dig (base $path) true $optional }}
    {{- /* Narrowed to this site, so that two releases under one Prometheus do not repeat each other's alerts. */}}
    {{- $rules := $.Files.Get $path
        | replace "podium_namespace!=\"\"" (printf "podium_namespace=%q" $.Values.namespace)
        | replace "docs/runbook.md" $monitoring.runbookUrl
        | fromYaml }}
    {{- toYaml $rules.groups | nindent 4 }}
    {{- end }}
    {{- end }}
{{- end }}
{{- if $monitoring.dashboards.enabled }}
{{- range $path, $_ := .Files.Glob "files/dashboards/*.json" }}
{{- if dig (base $path) true $optional }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "podium.metadata" (list $ (base $path | trimSuffix ".json")) | nindent 2 }}
    {{- with $monitoring.dashboards.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
data:
  podium-{{ base $path }}: |
    {{- $.Files.Get $path | trim | nindent 4 }}
{{- end }}
{{- end }}
{{- end }}
