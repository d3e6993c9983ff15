{{/* The pod template of any workload. */}}
{{- define "podium.pod" -}}
{{- $root := first . -}}
{{- $component := last . -}}
{{- $values := $root.Values -}}
{{- $own := include "podium.own" . | fromJson -}}
{{- $isJob := eq $component "reconcile" -}}
{{- $image := $own.image | default $values.image -}}
{{- /* Secrets that are mounted, by their folder in /etc/podium. */ -}}
{{- $files := dict "kafka" $values.kafka.clientSecret "spark" $own.sparkSecret -}}
{{- if eq $component "ingest" }}{{ $_ := set $files "source" ($values.source | default dict).clientSecret }}{{ end -}}
{{- if has $component (list "counter" "api" "news-stories" "news-api") }}{{ $_ := set $files "redis" $values.redis.caSecret }}{{ end -}}
{{- $claim := dig "archive" "claim" "" $own -}}
{{- $feeds := and (eq $component "news-crawler") $values.news.feedsConfigMap -}}
{{- /* A counter that is told to stop goes on counting, while the one that restarted before it catches up. */ -}}
{{- $drain := $values.drainSeconds -}}
{{- if and (eq $component "counter") (gt (int $own.replicas) 1) }}{{ $drain = max $drain (dig "restartGapSeconds" 120 $own) }}{{ end -}}
metadata:
  labels:
    {{- include "podium.selector" . | nindent 4 }}
  {{- with $own.podAnnotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  serviceAccountName: {{ include "podium.name" (list $root (ternary "reconcile" "services" $isJob)) }}
  automountServiceAccountToken: false
  enableServiceLinks: false
  securityContext:
    runAsNonRoot: true
    runAsUser: 10001
    runAsGroup: 10001
    fsGroup: 10001
    fsGroupChangePolicy: OnRootMismatch
    seccompProfile: {type: RuntimeDefault}
  {{- with $values.image.pullSecrets }}
  imagePullSecrets:
    {{- range . }}
    - name: {{ . | quote }}
    {{- end }}
  {{- end }}
  {{- with pick $own "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
  {{- if $isJob }}
  restartPolicy: Never
  {{- else }}
  # After the drain, requests get 20 s to finish, and a counter 25 s for its last commit.
  terminationGracePeriodSeconds: {{ add $drain 50 }}
  topologySpreadConstraints:
    {{- range $key, $unmet := dict "topology.kubernetes.io/zone" $values.zoneSpread "kubernetes.io/hostname" "ScheduleAnyway" }}
    - topologyKey: {{ $key }}
      maxSkew: 1
      whenUnsatisfiable: {{ $unmet }}
      # Or a failed zone, whose nodes are tainted, would stop the others from taking more pods.
      nodeTaintsPolicy: Honor
      labelSelector:
        matchLabels:
          {{- include "podium.selector" (list $root $component) | nindent 10 }}
    {{- end }}
  {{- end }}
  containers:
    - name: {{ $component }}
      image: {{ printf "%s:%s" $image.repository ($image.tag | default $values.image.tag | default $root.Chart.AppVersion) | quote }}
      imagePullPolicy: {{ $values.image.pullPolicy }}
      args: [{{ replace "-" ", " $component }}{{ if $isJob }}, --apply{{ end }}]
      env:
        {{- include "podium.env" . | nindent 8 }}
      resources:
        {{- toYaml $own.resources | nindent 8 }}
      securityContext:
        allowPrivilegeEscalation: false
        readOnlyRootFilesystem: true
        capabilities: {drop: [ALL]}
      # A refusal to start is one line, which "kubectl describe" then shows.
      terminationMessagePolicy: FallbackToLogsOnError
      {{- if not $isJob }}
      {{- include "podium.serving" $drain | nindent 6 }}
      {{- end }}
      volumeMounts:
        - {name: tmp, mountPath: /tmp}
        {{- if or $own.storage $claim }}
        - {name: data, mountPath: /var/lib/podium}
        {{- end }}
        {{- range $folder, $secret := $files }}
        {{- if $secret }}
        - {name: {{ $folder }}, mountPath: /etc/podium/{{ $folder }}, readOnly: true}
        {{- end }}
        {{- end }}
        {{- if $feeds }}
        - {name: feeds, mountPath: /etc/podium/news, readOnly: true}
        {{- end }}
        {{- with $own.extraVolumeMounts }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
  volumes:
    - name: tmp
      {{- if $isJob }}
      ephemeral:
        volumeClaimTemplate:
          spec:
            {{- include "podium.claim" $own.scratch | nindent 12 }}
      {{- else }}
      emptyDir: {sizeLimit: 1Gi}
      {{- end }}
    {{- with $claim }}
    - name: data
      persistentVolumeClaim: {claimName: {{ . | quote }}}
    {{- end }}
    {{- range $folder, $secret := $files }}
    {{- if $secret }}
    - name: {{ $folder }}
      secret: {secretName: {{ $secret | quote }}, defaultMode: 288} # 0440
    {{- end }}
    {{- end }}
    {{- with $feeds }}
    - name: feeds
      configMap: {name: {{ . | quote }}}
    {{- end }}
    {{- with $own.extraVolumes }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
{{- end }}

{{/* What a container that serves requests has and the job has not. It takes the seconds to drain. */}}
{{- define "podium.serving" -}}
ports:
  - {name: http, containerPort: 8080}
  - {name: management, containerPort: 8081}
# Liveness passes before any state is restored, so no restore is too long for these two.
startupProbe:
  httpGet: {path: /actuator/health/liveness, port: management}
  periodSeconds: 2
  timeoutSeconds: 2
  failureThreshold: 150
livenessProbe:
  httpGet: {path: /actuator/health/liveness, port: management}
  periodSeconds: 10
  timeoutSeconds: 5
  failureThreshold: 6
  # A process that has failed has nothing to drain.
  terminationGracePeriodSeconds: 15
# Patient enough that a short rebalance does not take every counter out at once.
readinessProbe:
  httpGet: {path: /actuator/health/readiness, port: management}
  periodSeconds: 5
  timeoutSeconds: 3
  failureThreshold: 3
lifecycle:
  preStop:
    exec:
      command: [sleep, {{ . | quote }}]
{{- end }}

{{- define "podium.claim" -}}
accessModes: [ReadWriteOnce]
{{- with .className }}
storageClassName: {{ . | quote }}
{{- end }}
resources:
  requests: {storage: {{ .size | quote }}}
{{- end }}
