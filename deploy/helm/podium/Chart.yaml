apiVersion: v2
name: podium
description: Exact, live "most viewed" charts for video sites, on your own Kafka and Redis.
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.27.0-0"
keywords: [top-k, views, kafka-streams]
