<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.podium</groupId>
    <artifactId>podium-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>news-stories</artifactId>
  <description>Groups articles into stories, and counts the clicks on them.</description>

  <dependencies>
    <dependency>
      <groupId>io.podium</groupId>
      <artifactId>news-common</artifactId>
    </dependency>
    <dependency>
      <groupId>io.podium</groupId>
      <artifactId>counter-streams</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.lucene</groupId>
      <artifactId>lucene-analysis-common</artifactId>
    </dependency>
    <dependency>
      <groupId>it.unimi.dsi</groupId>
      <artifactId>fastutil-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.podium</groupId>
      <artifactId>test-support</artifactId>
    </dependency>
  </dependencies>
</project>
