{{- if .Values.networkPolicy.enabled }}
{{- $policy := .Values.networkPolicy }}
{{- range $component := concat (include "podium.services" . | splitList " ") (ternary (list "reconcile") list .Values.reconcile.enabled) }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "podium.metadata" (list $ $component) | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "podium.selector" (list $ $component) | nindent 6 }}
  policyTypes: [Ingress{{ if $policy.egress }}, Egress{{ end }}]
  {{- if ne $component "reconcile" }}
  ingress:
    - ports: [{port: 8080}]
      {{- if eq $component "counter" }}
      from:
        {{- range list "api" "counter" "ingest" }}
        - podSelector:
            matchLabels:
              {{- include "podium.selector" (list $ .) | nindent 14 }}
        {{- end }}
      {{- else if $policy.clients }}
      from:
        {{- if and (eq $component "api") (dig "backup" "enabled" false $.Values.AsMap) }}
        - podSelector:
            matchLabels:
              {{- include "podium.selector" (list $ "backup") | nindent 14 }}
        {{- end }}
        {{- toYaml $policy.clients | nindent 8 }}
      {{- end }}
    - ports: [{port: 8081}]
      {{- with $policy.scrapers }}
      from:
        {{- toYaml . | nindent 8 }}
      {{- end }}
  {{- end }}
  {{- with $policy.egress }}
  egress:
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
    {{- if has $component (list "ingest" "counter" "api") }}
    - ports: [{port: 8080}]
      to:
        - podSelector:
            matchLabels:
              {{- include "podium.selector" (list $ "counter") | nindent 14 }}
    {{- end }}
    {{- if has $component (list "news-crawler" "news-api") }}
    # Publishers and their pictures. The services refuse private addresses themselves; this is a second fence.
    - to:
        - ipBlock: {cidr: 0.0.0.0/0, except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]}
        - ipBlock: {cidr: "2000::/3"}
    {{- end }}
    {{- toYaml . | nindent 4 }}
  {{- end }}
{{- end }}
{{- end }}
