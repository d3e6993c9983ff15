{{/* Templates that name a component take (list $ "component"). */}}

{{/* Short enough for a CronJob's name, which may have 52 characters. */}}
{{- define "podium.fullname" -}}
{{- $name := ternary .Release.Name (printf "%s-podium" .Release.Name) (contains "podium" .Release.Name) -}}
{{- if gt (len $name) 40 -}}
{{- printf "%s-%s" ($name | trunc 33 | trimSuffix "-") ($name | sha256sum | trunc 6) -}}
{{- else -}}
{{- $name -}}
{{- end -}}
{{- end }}

{{- define "podium.name" -}}
{{ include "podium.fullname" (first .) }}-{{ last . }}
{{- end }}

{{/* A component's own values, as JSON. Those of "news-api" are in news.api. */}}
{{- define "podium.own" -}}
{{- $values := (first .).Values -}}
{{ get (ternary $values.news $values (hasPrefix "news-" (last .))) (trimPrefix "news-" (last .)) | toJson }}
{{- end }}

{{/* The components that serve requests, with spaces between them. */}}
{{- define "podium.services" -}}
ingest counter api{{ if .Values.news.enabled }} news-crawler news-stories news-api{{ end }}
{{- end }}

{{- define "podium.releaseSelector" -}}
app.kubernetes.io/name: podium
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{/* Selectors cannot be changed, so they hold no version. */}}
{{- define "podium.selector" -}}
{{ include "podium.releaseSelector" (first .) }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "podium.labels" -}}
{{- $root := first . -}}
{{ include "podium.selector" . }}
app.kubernetes.io/version: {{ $root.Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ $root.Release.Service }}
helm.sh/chart: {{ printf "%s-%s" $root.Chart.Name $root.Chart.Version | replace "+" "_" }}
{{- end }}

{{- define "podium.metadata" -}}
name: {{ include "podium.name" . }}
namespace: {{ (first .).Release.Namespace | quote }}
labels:
  {{- include "podium.labels" . | nindent 2 }}
{{- end }}
