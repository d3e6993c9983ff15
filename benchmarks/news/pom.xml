<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.podium</groupId>
    <artifactId>benchmarks</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>news-bench</artifactId>
  <description>The crawl, the clusterer and the feeds at their design sizes.</description>

  <dependencies>
    <dependency>
      <groupId>io.podium</groupId>
      <artifactId>load</artifactId>
    </dependency>
    <dependency>
      <groupId>io.podium</groupId>
      <artifactId>news-stories</artifactId>
    </dependency>
    <dependency>
      <groupId>io.podium</groupId>
      <artifactId>news-feed-api</artifactId>
    </dependency>
    <dependency>
      <groupId>io.podium</groupId>
      <artifactId>test-support</artifactId>
      <scope>compile</scope>
    </dependency>
  </dependencies>
</project>
