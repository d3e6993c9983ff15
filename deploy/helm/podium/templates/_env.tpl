{{/* A component's variables. It gets only the settings and secrets that it reads, so a change restarts no other. */}}
{{- define "podium.env" -}}
{{- $root := first . -}}
{{- $component := last . -}}
{{- $values := $root.Values -}}
{{- $own := include "podium.own" . | fromJson -}}
{{- $settings := dict "namespace" $values.namespace -}}
{{- $secrets := dict -}}

{{- if ne $component "reconcile" -}}
  {{- $_ := merge $settings (dict "http.port" 8080 "http.management-port" 8081) -}}
{{- end -}}

{{- $_ := merge $settings (dict
    "default-partitions" 48
    "kafka.bootstrap-servers" $values.kafka.bootstrapServers
    "kafka.installation" ($values.installation | default (printf "%s/%s" $root.Release.Namespace $root.Release.Name))
    "kafka.retention" $values.kafka.retention) -}}
{{- with $values.partitions }}{{ $_ := set $settings "partitions" . }}{{ end -}}
{{- with $values.kafka.replicationFactor }}{{ $_ := set $settings "kafka.replication-factor" . }}{{ end -}}
{{- if $values.kafka.clientSecret }}{{ $_ := set $settings "kafka.config-file" "/etc/podium/kafka/client.properties" }}{{ end -}}

{{- if has $component (list "ingest" "counter" "api") -}}
  {{- $_ := set $secrets "counter-link.secret" $values.secrets.counterLink -}}
{{- end -}}
{{- if has $component (list "ingest" "api") -}}
  {{- $_ := set $settings "counter-link.url"
      (printf "http://%s.%s.svc:8080" (include "podium.name" (list $root "counter")) $root.Release.Namespace) -}}
{{- end -}}
{{- if has $component (list "counter" "api" "news-stories" "news-api") -}}
  {{- $_ := set $settings "redis.url" $values.redis.url -}}
  {{- if $values.redis.caSecret }}{{ $_ := set $settings "redis.ca-file" "/etc/podium/redis/ca.crt" }}{{ end -}}
  {{- $_ := merge $secrets (dict
      "redis.password" $values.secrets.redisPassword
      "redis.sentinel-password" $values.secrets.redisSentinelPassword) -}}
{{- end -}}

{{- if eq $component "ingest" -}}
  {{- $_ := merge $secrets (dict
      "admin.token" $values.secrets.adminToken
      "ingest.session-secrets" $values.secrets.sessionSecrets) -}}
  {{- $source := $values.source | default dict -}}
  {{- if $source.topic -}}
    {{- $_ := set $settings "source.topic" $source.topic -}}
    {{- with $source.bootstrapServers }}{{ $_ := set $settings "source.bootstrap-servers" . }}{{ end -}}
    {{- if $source.clientSecret }}{{ $_ := set $settings "source.config-file" "/etc/podium/source/client.properties" }}{{ end -}}
    {{- range $i, $column := $source.columns }}{{ $_ := set $settings (printf "source.columns.%d" $i) $column }}{{ end -}}
    {{- range $i, $condition := $source.where }}{{ $_ := set $settings (printf "source.where.%d" $i) $condition }}{{ end -}}
  {{- end -}}
{{- else if eq $component "api" -}}
  {{- $_ := set $secrets "admin.token" $values.secrets.adminToken -}}
  {{- if $values.news.enabled }}{{ $_ := set $settings "news.enabled" true }}{{ end -}}
{{- else if eq $component "counter" -}}
  {{- /* The state is in a folder of its own: Kafka Streams sets its mode, and the volume's root belongs to root. */ -}}
  {{- $_ := merge $settings (dict
      "counter.state-dir" "/var/lib/podium/state"
      "counter.instance-id" "$(POD_NAME)"
      "counter.advertised-url"
        (printf "http://$(POD_NAME).%s.%s.svc:8080" (include "podium.name" (list $root "counter-peers")) $root.Release.Namespace)
      "counter.threads" $own.threads
      "counter.session-timeout" $own.sessionTimeout) -}}
  {{- $_ := set $settings "counter.standby-replicas" $own.standbyReplicas -}}
{{- else if hasPrefix "news-" $component -}}
  {{- $news := $values.news -}}
  {{- $_ := set $settings "news.database.url" $news.databaseUrl -}}
  {{- $_ := set $secrets "news.database.password" $values.secrets.newsDatabasePassword -}}
  {{- with $news.publicUrl }}{{ $_ := set $settings "news.public-url" . }}{{ end -}}
  {{- if eq $component "news-stories" -}}
    {{- $_ := merge $settings (dict "counter.state-dir" "/var/lib/podium/state" "counter.instance-id" "$(POD_NAME)") -}}
  {{- else if eq $component "news-api" -}}
    {{- range $name, $value := $news.auth }}{{ if $value }}{{ $_ := set $settings (print "news.auth." (kebabcase $name)) $value }}{{ end }}{{ end -}}
    {{- $_ := merge $secrets (dict "admin.token" $values.secrets.adminToken "news.auth.secret" $values.secrets.newsAuthSecret) -}}
  {{- else if $news.feedsConfigMap -}}
    {{- $_ := set $settings "news.crawler.feeds" "/etc/podium/news/feeds" -}}
  {{- end -}}
{{- else -}}
  {{- $_ := merge $settings (dict
      "run.data" "/tmp/reconcile"
      "reconcile.archive" ($own.archive.url | default "/var/lib/podium/archive")
      "reconcile.heap" $own.heap) -}}
  {{- with $own.pushgateway }}{{ $_ := set $settings "reconcile.pushgateway" . }}{{ end -}}
  {{- if $own.sparkSecret }}{{ $_ := set $settings "reconcile.spark-config-file" "/etc/podium/spark/spark.properties" }}{{ end -}}
{{- end -}}

{{- range $name, $value := $values.settings -}}
  {{- $group := first (splitList "." $name) | replace "source" "ingest" -}}
  {{- $shared := not (has $group (list "ingest" "counter" "api" "reconcile" "news")) -}}
  {{- $forNews := and (eq $group "news") (hasPrefix "news-" $component)
      (or (not (regexMatch "^news.(crawler|stories)" $name)) (hasPrefix (replace "-" "." $component) $name)) -}}
  {{- /* The job has to know which videos the counter lists, and the news API tells who clicks as ingest tells who views. */ -}}
  {{- $borrowed := or (and (eq $component "reconcile") (eq $name "counter.known-videos-only"))
      (and (eq $component "news-api") (regexMatch "^ingest.(trusted-proxies|country-.*|.*-crawlers)$" $name)) -}}
  {{- if or $shared (eq $group $component) $forNews $borrowed -}}
    {{- if hasKey $settings $name -}}
      {{- fail (printf "settings.%s is set by the chart. Use its own value; values.yaml lists them." $name) -}}
    {{- end -}}
    {{- $_ := set $settings $name $value -}}
  {{- end -}}
{{- end -}}

- name: POD_NAME
  valueFrom:
    fieldRef: {fieldPath: metadata.name}
{{- if eq $component "reconcile" }}
# Spark runs a task on each processor that it sees. A whole node's would not fit in its heap.
- name: CPU_REQUEST
  valueFrom:
    resourceFieldRef: {resource: requests.cpu, divisor: "1"}
- name: JAVA_TOOL_OPTIONS
  value: -XX:ActiveProcessorCount=$(CPU_REQUEST)
{{- end }}
{{- with $own.javaOptions }}
- name: JAVA_OPTS
  value: {{ . | quote }}
{{- end }}
{{- range $name, $value := $settings }}
- name: {{ include "podium.variable" $name }}
  {{- /* Helm holds numbers as floats, and would print a million as 1e+06. */}}
  value: {{ ternary $value (toJson $value) (kindIs "string" $value) | quote }}
{{- end }}
{{- range $name, $secret := $secrets }}
{{- if $secret.name }}
- name: {{ include "podium.variable" $name }}
  valueFrom:
    secretKeyRef: {name: {{ $secret.name | quote }}, key: {{ $secret.key | quote }}}
{{- end }}
{{- end }}
{{- with $own.extraEnv }}
{{ toYaml . }}
{{- end }}
{{- end }}

{{- define "podium.variable" -}}
PODIUM_{{ . | upper | replace "." "_" | replace "-" "_" }}
{{- end }}
