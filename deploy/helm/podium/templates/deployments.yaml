{{- range $component := without (include "podium.services" . | splitList " ") "counter" "news-stories" }}
{{- $it := list $ $component }}
{{- $scale := (include "podium.own" $it | fromJson).autoscaling }}
{{- if gt (int $scale.minReplicas) (int $scale.maxReplicas) }}
{{- fail (printf "%s.autoscaling.minReplicas must not be above maxReplicas." (replace "-" "." $component)) }}
{{- end }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "podium.metadata" $it | nindent 2 }}
spec:
  # No "replicas": an upgrade would undo what the autoscaler has done.
  minReadySeconds: 10
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  selector:
    matchLabels:
      {{- include "podium.selector" $it | nindent 6 }}
  template:
    {{- include "podium.pod" $it | nindent 4 }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  {{- include "podium.metadata" $it | nindent 2 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ include "podium.name" $it }}}
  minReplicas: {{ $scale.minReplicas }}
  maxReplicas: {{ $scale.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ $scale.cpuPercent }}}
  behavior:
    # A new JVM is busy compiling for its first minute, which is no reason for another one.
    scaleUp: {stabilizationWindowSeconds: 60}
    scaleDown:
      stabilizationWindowSeconds: 600
      policies: [{type: Pods, value: 1, periodSeconds: 60}]
{{- end }}
