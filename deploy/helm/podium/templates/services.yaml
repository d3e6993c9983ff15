{{- range $component := include "podium.services" . | splitList " " }}
{{- $it := list $ $component }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "podium.metadata" $it | nindent 2 }}
  {{- with (include "podium.own" $it | fromJson).serviceAnnotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  selector:
    {{- include "podium.selector" $it | nindent 4 }}
  ports:
    - {name: http, port: 8080, targetPort: http}
    - {name: management, port: 8081, targetPort: management}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "podium.metadata" $it | nindent 2 }}
spec:
  maxUnavailable: 1
  # A counter is unready while it restores, and evicting it then would only lose more time.
  unhealthyPodEvictionPolicy: {{ ternary "IfHealthyBudget" "AlwaysAllow" (eq $component "counter") }}
  selector:
    matchLabels:
      {{- include "podium.selector" $it | nindent 6 }}
{{- end }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "podium.metadata" (list . "services") | nindent 2 }}
  {{- with .Values.serviceAccountAnnotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
automountServiceAccountToken: false
