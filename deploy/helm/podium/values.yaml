# A small site: thousands of views a second. values-production.yaml is a large one.
# docs/deployment.md explains the install, and docs/settings.md the settings.

image:
  # A released chart names its own image. In a checkout, build one from the Dockerfile and push it to your registry.
  repository: podium
  # Empty: the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  # Names of Secrets.
  pullSecrets: []

# The prefix of every topic, group and Redis key, and the podium_namespace label of every metric.
# Sites that share a Kafka, a Redis or a Prometheus each need their own.
namespace: podium

# The first installation to open a namespace keeps it, and the pods of any other refuse to start.
# Empty: KUBERNETES-NAMESPACE/RELEASE. To move a site to another release, give its old name here.
installation: ""

# Fixed when the namespace is created. It bounds how many counter threads can share the work. With none given, an
# existing namespace keeps its own, and a new one gets 48.
partitions: null

kafka:
  bootstrapServers: kafka:9092
  # 0: three, or the number of brokers if that is less.
  replicationFactor: 0
  # How long views stay in Kafka. Those that have not been counted stay until they are.
  retention: 7d
  # A Secret with the key client.properties (TLS, SASL). All of its keys become files in /etc/podium/kafka.
  clientSecret: ""

# A topic of your own to take views from; docs/kafka-source.md explains it.
source:
  # Empty: none.
  topic: ""
  # Empty: the cluster above.
  bootstrapServers: ""
  # A Secret with the key client.properties. All of its keys become files in /etc/podium/source.
  clientSecret: ""
  # Such as [videoId=video.id] and [type=view].
  columns: []
  where: []

redis:
  # Without a password, which goes in secrets.redisPassword. Write an ACL user as redis://user:@host.
  url: redis://redis:6379
  # A Secret with the key ca.crt, for a server that the JDK does not trust.
  caSecret: ""

# Keys of Secrets that you create. One with no name is left unset.
secrets:
  # Required: 16 to 512 ASCII characters, which the API shows to the counters.
  counterLink: {name: podium, key: counter-link-secret}
  # Without it, the admin routes are off.
  adminToken: {name: "", key: admin-token}
  # With it, only signed sessions count.
  sessionSecrets: {name: "", key: session-secrets}
  redisPassword: {name: "", key: redis-password}
  redisSentinelPassword: {name: "", key: redis-sentinel-password}
  newsDatabasePassword: {name: "", key: news-database-password}
  # Signs readers' tokens, with news.auth.clientId or with no news.auth.issuer. At least 32 bytes.
  newsAuthSecret: {name: "", key: news-auth-secret}

# Any other setting, without "podium.". Each goes only to the pods that read it. For example:
#   ingest.trusted-proxies: 10.0.0.0/8
#   counter.known-videos-only: true
settings: {}

# For the ServiceAccount of every pod but the job's, such as the role with which they sign in to Kafka.
serviceAccountAnnotations: {}

# Each workload below also takes nodeSelector, tolerations, affinity, priorityClassName, podAnnotations, extraEnv,
# extraVolumes and extraVolumeMounts, and each one with a Service takes serviceAnnotations.
# None has a CPU limit, since throttling would stall requests.

ingest:
  autoscaling: {minReplicas: 2, maxReplicas: 6, cpuPercent: 60}
  # The heap is 60% of the memory limit.
  resources:
    requests: {cpu: 500m, memory: 1Gi}
    limits: {memory: 1Gi}
  # In a small container the JVM would choose a collector with long pauses.
  javaOptions: -XX:+UseG1GC

api:
  autoscaling: {minReplicas: 2, maxReplicas: 6, cpuPercent: 60}
  # The heap is 60% of the memory limit.
  resources:
    requests: {cpu: 500m, memory: 1Gi}
    limits: {memory: 1Gi}
  javaOptions: -XX:+UseG1GC

counter:
  replicas: 2
  # Copies of each task's state on other counters. Must be fewer than the replicas.
  standbyReplicas: 1
  # One for each core requested, and at least two.
  threads: 2
  # A pod that is back within this time keeps its work. The lists stand still meanwhile.
  sessionTimeout: 30s
  # How long one of several counters goes on counting once it is told to stop. It keeps the restarts of a rollout apart.
  restartGapSeconds: 120
  # Half of the memory limit is heap, and a quarter is RocksDB's.
  resources:
    requests: {cpu: "1", memory: 3Gi}
    limits: {memory: 3Gi}
  javaOptions: -XX:+UseG1GC
  # Use SSDs. Kubernetes refuses a later change here; docs/runbook.md says how to grow a volume.
  storage: {size: 20Gi, className: ""}

# How long a stopping pod goes on serving, while load balancers learn that it is going. Raise it for a slow one.
drainSeconds: 10

# "DoNotSchedule" leaves a pod pending rather than crowd a zone.
zoneSpread: ScheduleAnyway

# The nightly archive and recount. It is off until it has its own image and a place for the archive.
reconcile:
  enabled: false
  # The Dockerfile's "reconcile" target.
  image: {repository: podium-reconcile, tag: ""}
  # In UTC, where a day closes.
  schedule: 30 0 * * *
  # Set one: an s3a:// URL, or the name of a PersistentVolumeClaim.
  archive: {url: "", claim: ""}
  # Where the job leaves its metrics. Without it there is no drift panel and no alert on drift.
  pushgateway: ""
  # A Secret with the key spark.properties.
  sparkSecret: ""
  # For access to a bucket. The job has a ServiceAccount of its own.
  serviceAccountAnnotations: {}
  # Leave a quarter of the memory limit, and at least 1 GiB, outside the heap.
  heap: 2GB
  resources:
    requests: {cpu: "1", memory: 4Gi}
    limits: {memory: 4Gi}
  # Spark's shuffle files, on a volume that lives as long as the pod.
  scratch: {size: 20Gi, className: ""}
  # How long a finished run's pod stays, with its log and that volume.
  keepFinishedSeconds: 3600

# A backup of the whole namespace each night; see docs/backup.md. It needs secrets.adminToken.
backup:
  enabled: false
  # In UTC.
  schedule: 0 3 * * *
  # The name of a PersistentVolumeClaim. Take one whose disk does not fail together with Kafka's.
  claim: ""
  # How many of the latest stay.
  keep: 7
  resources:
    requests: {cpu: 500m, memory: 512Mi}
    limits: {memory: 512Mi}

# The news aggregator; see docs/news.md. It uses the same Kafka and Redis, and a PostgreSQL of yours.
news:
  enabled: false
  # Without a password, which goes in secrets.newsDatabasePassword.
  databaseUrl: jdbc:postgresql://postgres:5432/podium?user=podium
  # A ConfigMap with the key "feeds": OPML, or lines of "URL [topic]". A crawler adds its sources when it starts.
  feedsConfigMap: ""
  # Where the world reaches this site. It turns WebSub on.
  publicUrl: ""
  # An OpenID Connect issuer, and the audience of its tokens for this site. With a clientId, readers sign in on the page.
  auth: {issuer: "", audience: "", clientId: ""}
  crawler:
    autoscaling: {minReplicas: 2, maxReplicas: 4, cpuPercent: 80}
    resources:
      requests: {cpu: 500m, memory: 1536Mi}
      limits: {memory: 1536Mi}
    javaOptions: -XX:+UseG1GC
  stories:
    # One pod groups the articles, and the other stands by. With 1, they wait in Kafka while it restarts.
    replicas: 2
    # Each GiB of the limit holds about 450,000 articles of the 48-hour window.
    resources:
      requests: {cpu: 500m, memory: 2Gi}
      limits: {memory: 2Gi}
    javaOptions: -XX:+UseG1GC
    # For the counts of clicks.
    storage: {size: 5Gi, className: ""}
  api:
    autoscaling: {minReplicas: 2, maxReplicas: 6, cpuPercent: 60}
    resources:
      requests: {cpu: 500m, memory: 2Gi}
      limits: {memory: 2Gi}
    javaOptions: -XX:+UseG1GC

# Posts go to ingest, and reads and the web page to the API. No admin route is reachable through it.
ingress:
  enabled: false
  className: ""
  host: ""
  tlsSecret: ""
  annotations: {}

# The same, with the admin routes. Give it a class that only operators can reach.
adminIngress:
  enabled: false
  className: ""
  host: ""
  tlsSecret: ""
  annotations: {}

# Only the API and the counters ever reach a counter's query port.
networkPolicy:
  enabled: true
  # NetworkPolicy peers that may reach ingest, the API, the news API and the crawlers. Empty: all.
  clients: []
  # Peers that may reach the management ports. Empty: all.
  scrapers: []
  # Egress rules for Kafka, Redis, the archive and the Pushgateway; DNS and the counters are added. Empty: all.
  # With news, add PostgreSQL. The crawlers and the news API are let out to public addresses.
  egress: []

monitoring:
  # A ServiceMonitor and a PrometheusRule. They need the Prometheus Operator.
  enabled: false
  # What your Prometheus selects them by.
  labels: {}
  # Where your copy of docs/runbook.md can be read. Each alert links to its entry there.
  runbookUrl: docs/runbook.md
  # ConfigMaps for Grafana's sidecar. One release's dashboards show every site.
  dashboards:
    enabled: true
    labels: {grafana_dashboard: "1"}
