<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.podium</groupId>
    <artifactId>podium-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>system-tests</artifactId>
  <description>Real Podium processes, driven from outside.</description>

  <dependencies>
    <dependency>
      <groupId>io.podium</groupId>
      <artifactId>test-support</artifactId>
    </dependency>
  </dependencies>
</project>
