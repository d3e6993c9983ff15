# Podium as separate services, with a CDN and dashboards. docs/deployment.md#compose explains it.
#
#   docker compose up                    # http://localhost:8080, and Grafana on http://localhost:3000
#   docker compose --profile demo up     # with made-up traffic
#   docker compose --profile news up     # with news at /news; NEWS_FEEDS=./FILE names its sources
#   docker compose run --rm reconcile    # archives and recounts
name: podium

x-locked-down: &locked-down
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-podium: &podium
  <<: *locked-down
  # No "image": services that build one name at the same time collide. They share every layer all the same.
  build: .
  # Native libraries are loaded from here.
  tmpfs: ["/tmp:exec,size=256m"]

x-service: &service
  <<: *podium
  restart: unless-stopped
  stop_grace_period: 50s
  depends_on:
    kafka: {condition: service_healthy}
    redis: {condition: service_healthy}
  healthcheck:
    test: [CMD, curl, --fail, --silent, "http://localhost:8081/actuator/health/readiness"]
    interval: 5s
    timeout: 4s
    start_period: 3m

x-settings: &settings
  JAVA_OPTS: -XX:+UseG1GC
  PODIUM_HTTP_PORT: "8080"
  PODIUM_HTTP_MANAGEMENT_PORT: "8081"
  PODIUM_KAFKA_BOOTSTRAP_SERVERS: kafka:9092
  PODIUM_REDIS_URL: redis://redis:6379
  # The counter's port is not published, so a known secret exposes nothing.
  PODIUM_COUNTER_LINK_SECRET: only-inside-this-compose-network
  # Empty, the admin routes are off.
  PODIUM_ADMIN_TOKEN: ${PODIUM_ADMIN_TOKEN:-}

x-news-service: &news-service
  <<: *service
  profiles: [news]
  depends_on:
    kafka: {condition: service_healthy}
    redis: {condition: service_healthy}
    postgres: {condition: service_healthy}

x-news-settings: &news-settings
  <<: *settings
  PODIUM_NEWS_DATABASE_URL: jdbc:postgresql://postgres:5432/podium?user=podium
  PODIUM_NEWS_DATABASE_PASSWORD: only-inside-this-compose-network

services:
  kafka:
    image: apache/kafka:4.4.0
    restart: unless-stopped
    command: [bash, /etc/podium/start, /etc/kafka/docker/run]
    stop_grace_period: 1m
    environment:
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: "0"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
      # With no second broker, only a write that is on the disk survives a power cut.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: "1"
      # A commit marker that is on its way when the clock is set back must not be refused.
      KAFKA_LOG_MESSAGE_TIMESTAMP_AFTER_MAX_MS: "9223372036854775807"
      # Syncing a commit's markers can outlast the 100 ms for which the next transaction's writes would wait.
      KAFKA_ADD_PARTITIONS_TO_TXN_RETRY_BACKOFF_MAX_MS: "5000"
      # The counter's position must outlast any pause between two runs.
      KAFKA_OFFSETS_RETENTION_MINUTES: "2147483647"
      # No deleting for ten minutes, in which the services take over the retention of topics that 0.1.0 made.
      KAFKA_LOG_INITIAL_TASK_DELAY_MS: "600000"
    volumes: ["kafka:/var/lib/kafka/data", "./deploy/kafka/start:/etc/podium/start:ro"]
    # Kafka's own tools would start a JVM for each check. The services wait for more than the open port.
    healthcheck:
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/localhost/9092"]
      interval: 5s
      start_period: 2m

  redis:
    <<: *locked-down
    image: redis:8-alpine
    restart: unless-stopped
    user: redis
    # Every list is written again within seconds, so nothing is saved.
    command: [redis-server, --save, "", --appendonly, "no"]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  ingest:
    <<: *service
    command: [ingest]
    mem_limit: 768m
    environment:
      <<: *settings
      PODIUM_COUNTER_LINK_URL: http://counter:8080
      # Docker's own networks, from which only nginx posts.
      PODIUM_INGEST_TRUSTED_PROXIES: 172.16.0.0/12,192.168.0.0/16,10.0.0.0/8
      # A topic of your own to take views from; see docs/kafka-source.md.
      PODIUM_SOURCE_TOPIC: ${PODIUM_SOURCE_TOPIC:-}
      PODIUM_SOURCE_BOOTSTRAP_SERVERS: ${PODIUM_SOURCE_BOOTSTRAP_SERVERS:-}
      PODIUM_SOURCE_COLUMNS: ${PODIUM_SOURCE_COLUMNS:-}
      PODIUM_SOURCE_WHERE: ${PODIUM_SOURCE_WHERE:-}
      PODIUM_SOURCE_SINCE: ${PODIUM_SOURCE_SINCE:-}

  counter:
    <<: *service
    command: [counter]
    mem_limit: 2g
    environment:
      <<: *settings
      PODIUM_COUNTER_STATE_DIR: /var/lib/podium/state
      PODIUM_COUNTER_INSTANCE_ID: counter
      PODIUM_COUNTER_ADVERTISED_URL: http://counter:8080
    volumes: ["counter:/var/lib/podium"]

  api:
    <<: *service
    command: [api]
    mem_limit: 768m
    environment:
      <<: *settings
      PODIUM_COUNTER_LINK_URL: http://counter:8080
      PODIUM_NEWS_ENABLED: ${PODIUM_NEWS_ENABLED:-false}

  postgres:
    image: postgres:17-alpine
    profiles: [news]
    restart: unless-stopped
    environment:
      POSTGRES_USER: podium
      POSTGRES_PASSWORD: only-inside-this-compose-network
    volumes: ["postgres:/var/lib/postgresql/data"]
    # Over TCP, since the server that creates the database listens on its socket alone.
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=podium]
      interval: 5s
      start_period: 1m

  news-crawler:
    <<: *news-service
    command: [news, crawler]
    mem_limit: 1536m
    environment:
      <<: *news-settings
      PODIUM_NEWS_CRAWLER_FEEDS: ${NEWS_FEEDS:+/etc/podium/feeds}
    volumes: ["${NEWS_FEEDS:-/dev/null}:/etc/podium/feeds:ro"]

  news-stories:
    <<: *news-service
    command: [news, stories]
    mem_limit: 1536m
    environment:
      <<: *news-settings
      PODIUM_COUNTER_STATE_DIR: /var/lib/podium/clicks
      PODIUM_COUNTER_INSTANCE_ID: news-stories
    volumes: ["clicks:/var/lib/podium"]

  news-api:
    <<: *news-service
    command: [news, api]
    mem_limit: 1536m
    environment:
      <<: *news-settings
      PODIUM_INGEST_TRUSTED_PROXIES: 172.16.0.0/12,192.168.0.0/16,10.0.0.0/8
      # Empty, nobody can sign in.
      PODIUM_NEWS_AUTH_SECRET: ${PODIUM_NEWS_AUTH_SECRET:-}

  cdn:
    <<: *locked-down
    image: nginx:1.28-alpine
    restart: unless-stopped
    user: nginx
    entrypoint: [nginx, -p, /tmp, -e, stderr, -c, /etc/podium/nginx/nginx.conf]
    tmpfs: ["/tmp:size=256m"]
    volumes: ["./deploy/nginx:/etc/podium/nginx:ro"]
    ports:
      - ${CDN_ADDRESS:-127.0.0.1:8080}:8080
      - 127.0.0.1:8090:8090
    # nginx looks the services' addresses up only when it starts.
    depends_on:
      ingest: {condition: service_healthy, restart: true}
      api: {condition: service_healthy, restart: true}
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/v1/top"]
      interval: 5s

  prometheus:
    <<: *locked-down
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    volumes:
      - ./deploy/prometheus/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./deploy/helm/podium/files/rules:/etc/podium/rules:ro
      - prometheus:/prometheus
    ports: ["127.0.0.1:9090:9090"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9090/-/ready"]
      interval: 5s

  # Holds the reconcile job's metrics, since the job is gone before it could be scraped.
  pushgateway:
    <<: *locked-down
    image: prom/pushgateway:v1.11.1
    restart: unless-stopped
    command: [--persistence.file=/pushgateway/metrics]
    volumes: ["pushgateway:/pushgateway"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9091/-/ready"]
      interval: 5s

  grafana:
    image: grafana/grafana:12.1.0
    restart: unless-stopped
    environment:
      # Anyone who reaches the port may look, and nobody may log in.
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_AUTH_BASIC_ENABLED: "false"
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/podium/dashboards/overview.json
    volumes:
      - ./deploy/grafana/datasource.yml:/etc/grafana/provisioning/datasources/podium.yml:ro
      - ./deploy/grafana/dashboards.yml:/etc/grafana/provisioning/dashboards/podium.yml:ro
      - ./deploy/helm/podium/files/dashboards:/etc/podium/dashboards:ro
    ports: ["127.0.0.1:3000:3000"]
    depends_on:
      prometheus: {condition: service_healthy}
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:3000/api/health"]
      interval: 5s
      start_period: 1m

  # Its views stay in the charts until "docker compose down --volumes".
  demo:
    <<: *podium
    profiles: [demo]
    command: [load, "--url=http://api:8080", "--ingest-url=http://ingest:8080",
              --rate=500, --batch=25, --videos=5000, --read-rate=20, --duration=24h]
    mem_limit: 1g
    depends_on:
      ingest: {condition: service_healthy}
      api: {condition: service_healthy}

  reconcile:
    <<: *podium
    profiles: [reconcile]
    build: {context: ., target: reconcile}
    command: [reconcile, --apply]
    mem_limit: 4g
    tmpfs: ["/tmp:exec,size=1g"]
    environment:
      # So that Spark's tasks, one for each processor, fit in its heap on any machine.
      JAVA_TOOL_OPTIONS: -XX:ActiveProcessorCount=2
      PODIUM_KAFKA_BOOTSTRAP_SERVERS: kafka:9092
      PODIUM_URL: http://api:8080
      PODIUM_RUN_DATA: /var/lib/podium
      PODIUM_RECONCILE_PUSHGATEWAY: http://pushgateway:9091
    volumes: ["archive:/var/lib/podium"]

volumes:
  kafka:
  counter:
  archive:
  postgres:
  clicks:
  prometheus:
  pushgateway:
