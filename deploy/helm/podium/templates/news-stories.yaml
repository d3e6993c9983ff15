{{- if .Values.news.enabled }}
{{- $it := list . "news-stories" }}
{{- if and .Values.news.auth.clientId (not (and .Values.news.auth.issuer .Values.secrets.newsAuthSecret.name)) }}
{{- fail "news.auth.clientId needs news.auth.issuer, and secrets.newsAuthSecret.name to sign readers' sessions." }}
{{- else if and .Values.news.auth.issuer .Values.secrets.newsAuthSecret.name (not .Values.news.auth.clientId) }}
{{- fail "Set one of news.auth.issuer and secrets.newsAuthSecret.name, or news.auth.clientId with both." }}
{{- end }}
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "podium.metadata" $it | nindent 2 }}
spec:
  replicas: {{ .Values.news.stories.replicas | default 2 }}
  serviceName: {{ include "podium.name" $it }}
  # So that a pod which never turned ready does not block the update that mends it.
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      {{- include "podium.selector" $it | nindent 6 }}
  template:
    {{- include "podium.pod" $it | nindent 4 }}
  volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        name: data
      spec:
        {{- include "podium.claim" .Values.news.stories.storage | nindent 8 }}
{{- end }}
