{{- /* The API also serves admin routes, so its public ones are listed rather than sending it everything under "/". */}}
{{- $public := dict
    "ingest" (list "/v1/views")
    "api" (list "/v1/top" "/views/top" "/v1/videos" "/v1/countries" "/v1/categories" "/v1/status" "/openapi.yaml"
      "/v1/charts" "/v1/trending" "/v1/channels"
      "/" "/history" "/example.html" "/podium.js" "/podium-chart.js" "/page" "/chart") }}
{{- $admin := dict
    "ingest" (concat $public.ingest (list "/v1/admin/videos" "/v1/admin/voids" "/v1/admin/import" "/v1/admin/restore"))
    "api" (concat $public.api (list "/v1/admin/hidden" "/v1/admin/export" "/v1/admin/known-views" "/v1/admin/backup")) }}
{{- if .Values.news.enabled }}
{{- $reading := list "/news" "/v1/feed" "/v1/stories" "/v1/topics" "/v1/sources" "/v1/me" "/v1/events" "/r" "/img" }}
{{- $_ := merge $public (dict "news-api" $reading "news-crawler" (list "/v1/websub")) }}
{{- $_ := merge $admin (dict
    "news-api" (concat $reading (list "/v1/admin/sources" "/v1/admin/articles" "/v1/admin/stories"))
    "news-crawler" (list "/v1/websub")) }}
{{- end }}
{{- if and .Values.adminIngress.enabled .Values.ingress.enabled (eq .Values.adminIngress.host .Values.ingress.host) }}
{{- fail "adminIngress.host must differ from ingress.host, or the admin routes would be public." }}
{{- end }}
{{- if and .Values.adminIngress.enabled (not .Values.secrets.adminToken.name) }}
{{- fail "adminIngress needs secrets.adminToken.name: without a token the admin routes are off." }}
{{- end }}
{{- range $name, $ingress := dict "public" .Values.ingress "admin" .Values.adminIngress }}
{{- if $ingress.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "podium.metadata" (list $ $name) | nindent 2 }}
  {{- with $ingress.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- with $ingress.className }}
  ingressClassName: {{ . | quote }}
  {{- end }}
  {{- with $ingress.tlsSecret }}
  tls:
    - {hosts: [{{ $ingress.host | quote }}], secretName: {{ . | quote }}}
  {{- end }}
  rules:
    - host: {{ $ingress.host | quote }}
      http:
        paths:
          {{- range $component, $paths := ternary $public $admin (eq $name "public") }}
          {{- range $paths }}
          - path: {{ . }}
            {{- /* ingress-nginx can refuse a dot in the other two types. */}}
            pathType: {{ if eq . "/" }}Exact{{ else if contains "." . }}ImplementationSpecific{{ else }}Prefix{{ end }}
            backend:
              service: {name: {{ include "podium.name" (list $ $component) }}, port: {name: http}}
          {{- end }}
          {{- end }}
{{- end }}
{{- end }}
