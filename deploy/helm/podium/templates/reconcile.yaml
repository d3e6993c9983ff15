{{- if .Values.reconcile.enabled }}
{{- $it := list . "reconcile" }}
{{- if eq (empty .Values.reconcile.archive.url) (empty .Values.reconcile.archive.claim) }}
{{- fail "Set one of reconcile.archive.url and reconcile.archive.claim: the archive has to outlive the job's pod." }}
{{- end }}
apiVersion: batch/v1
kind: CronJob
metadata:
  {{- include "podium.metadata" $it | nindent 2 }}
spec:
  schedule: {{ .Values.reconcile.schedule | quote }}
  timeZone: Etc/UTC
  # An archive on S3 has no lock.
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 21600
  failedJobsHistoryLimit: 3
  jobTemplate:
    spec:
      # A run that hangs must not forbid the next night's.
      activeDeadlineSeconds: 79200
      backoffLimit: 2
      # A finished pod keeps its scratch volume until it is deleted.
      ttlSecondsAfterFinished: {{ dig "keepFinishedSeconds" 3600 .Values.reconcile | int }}
      podFailurePolicy:
        rules:
          # The run ended, and found drift. Another would find nothing left to do, and pass.
          - action: FailJob
            onExitCodes: {operator: In, values: [3]}
      template:
        {{- include "podium.pod" $it | nindent 8 }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "podium.metadata" $it | nindent 2 }}
  {{- with .Values.reconcile.serviceAccountAnnotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
automountServiceAccountToken: false
{{- end }}
