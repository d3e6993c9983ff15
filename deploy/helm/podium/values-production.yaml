# For a peak of 174,000 views a second, over three zones. docs/deployment.md#sizing gives the arithmetic.
# Every name with "example" in it, and every address range, stands for your own.

image:
  repository: registry.example.com/podium

kafka:
  bootstrapServers: kafka-1.example.com:9096,kafka-2.example.com:9096,kafka-3.example.com:9096
  replicationFactor: 3
  clientSecret: podium-kafka

redis:
  url: rediss://redis.example.com:6379

secrets:
  adminToken: {name: podium}
  redisPassword: {name: podium}

settings:
  # The ingress controller's pods. Add the CDN's ranges before you turn on the rate limit.
  ingest.trusted-proxies: 10.0.0.0/8
  reconcile.keep-days: 90

zoneSpread: DoNotSchedule

# Batched views need a quarter of a core at the peak. The rest is for players that post one view at a time.
ingest:
  autoscaling: {minReplicas: 6, maxReplicas: 24}
  resources:
    requests: {cpu: "2", memory: 2Gi}
    limits: {memory: 2Gi}

# The CDN takes the readers.
api:
  autoscaling: {minReplicas: 3, maxReplicas: 12}
  resources:
    requests: {cpu: "1", memory: 2Gi}
    limits: {memory: 2Gi}

# The peak needs about one core. The rest is for state that outgrows the cache, for catching up and for losing a zone.
counter:
  replicas: 6
  threads: 2
  resources:
    requests: {cpu: "2", memory: 12Gi}
    limits: {memory: 12Gi}
  storage: {size: 500Gi}

reconcile:
  enabled: true
  image: {repository: registry.example.com/podium-reconcile}
  archive: {url: "s3a://example-bucket/podium"}
  pushgateway: http://pushgateway.example.com:9091
  heap: 36GB
  resources:
    requests: {cpu: "16", memory: 48Gi}
    limits: {memory: 48Gi}
  scratch: {size: 1Ti}

ingress:
  enabled: true
  host: charts-origin.example.com
  tlsSecret: podium-tls

networkPolicy:
  clients:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: example-ingress}
  scrapers:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: example-monitoring}
  egress:
    # Kafka, Redis and the Pushgateway.
    - to: [{ipBlock: {cidr: 10.0.0.0/8}}]
      ports: [{port: 9096}, {port: 6379}, {port: 9091}]
    # The bucket, and STS, which gives the credentials of a ServiceAccount's role.
    - ports: [{port: 443}]
    # The EKS Pod Identity agent, which gives them otherwise.
    - to: [{ipBlock: {cidr: 169.254.170.23/32}}, {ipBlock: {cidr: "fd00:ec2::23/128"}}]
      ports: [{port: 80}]

monitoring:
  enabled: true
  runbookUrl: https://git.example.com/podium/docs/runbook.md
