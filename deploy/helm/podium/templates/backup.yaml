{{- if dig "backup" "enabled" false .Values.AsMap }}
{{- $it := list . "backup" }}
{{- $own := .Values.backup }}
{{- if not (and $own.claim .Values.secrets.adminToken.name) }}
{{- fail "backup needs backup.claim to write to, and secrets.adminToken.name to read with." }}
{{- end }}
apiVersion: batch/v1
kind: CronJob
metadata:
  {{- include "podium.metadata" $it | nindent 2 }}
spec:
  schedule: {{ $own.schedule | quote }}
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 21600
  jobTemplate:
    spec:
      # A run that hangs must not forbid the next night's.
      activeDeadlineSeconds: 79200
      # A backup fails if a counter restarts under it.
      backoffLimit: 4
      template:
        metadata:
          labels:
            {{- include "podium.selector" $it | nindent 12 }}
        spec:
          restartPolicy: Never
          serviceAccountName: {{ include "podium.name" (list . "services") }}
          automountServiceAccountToken: false
          enableServiceLinks: false
          securityContext:
            runAsNonRoot: true
            runAsUser: 10001
            runAsGroup: 10001
            fsGroup: 10001
            fsGroupChangePolicy: OnRootMismatch
            seccompProfile: {type: RuntimeDefault}
          {{- with .Values.image.pullSecrets }}
          imagePullSecrets:
            {{- range . }}
            - name: {{ . | quote }}
            {{- end }}
          {{- end }}
          {{- with pick $own "nodeSelector" "tolerations" }}
          {{- toYaml . | nindent 10 }}
          {{- end }}
          containers:
            - name: backup
              image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
              imagePullPolicy: {{ .Values.image.pullPolicy }}
              args: [backup, --output=/var/lib/podium, --keep={{ int $own.keep }}]
              env:
                - name: PODIUM_URL
                  value: http://{{ include "podium.name" (list . "api") }}.{{ .Release.Namespace }}.svc:8080
                - name: PODIUM_ADMIN_TOKEN
                  valueFrom:
                    secretKeyRef: {name: {{ .Values.secrets.adminToken.name | quote }}, key: {{ .Values.secrets.adminToken.key | quote }}}
              resources:
                {{- toYaml $own.resources | nindent 16 }}
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
              terminationMessagePolicy: FallbackToLogsOnError
              volumeMounts:
                - {name: tmp, mountPath: /tmp}
                - {name: backups, mountPath: /var/lib/podium}
          volumes:
            - name: tmp
              emptyDir: {sizeLimit: 64Mi}
            - name: backups
              persistentVolumeClaim: {claimName: {{ $own.claim | quote }}}
{{- end }}
