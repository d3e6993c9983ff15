{{- $it := list . "counter" }}
{{- if ge (int .Values.counter.standbyReplicas) (int .Values.counter.replicas) }}
{{- fail "counter.standbyReplicas must be less than counter.replicas: a standby needs another counter to live on." }}
{{- end }}
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "podium.metadata" $it | nindent 2 }}
spec:
  replicas: {{ .Values.counter.replicas }}
  serviceName: {{ include "podium.name" (list . "counter-peers") }}
  # Started in turn, the first counter would restore every partition before the second could join. Updates still roll,
  # but this policy ignores minReadySeconds, so the pods' preStop hook keeps them apart.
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
        {{- include "podium.claim" .Values.counter.storage | nindent 8 }}
---
# Gives each counter a name, ready or not: one that is restoring a task can still answer for its others.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "podium.name" (list . "counter-peers") }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "podium.labels" (list . "counter-peers") | nindent 4 }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    {{- include "podium.selector" $it | nindent 4 }}
  ports:
    - {name: http, port: 8080, targetPort: http}
