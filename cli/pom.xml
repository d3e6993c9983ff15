<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.podium</groupId>
    <artifactId>podium-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>cli</artifactId>
  <description>The podium command, the embedded broker and the release archive.</description>

  <dependencies>
    <dependency>
      <groupId>io.podium</groupId>
      <artifactId>ingest-service</artifactId>
    </dependency>
    <dependency>
      <groupId>io.podium</groupId>
      <artifactId>counter-streams</artifactId>
    </dependency>
    <dependency>
      <groupId>io.podium</groupId>
      <artifactId>topk-api</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
  </dependencies>
</project>
