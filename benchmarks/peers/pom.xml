<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.podium</groupId>
    <artifactId>benchmarks</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>peers</artifactId>
  <description>The counter alone, and other systems on the same views.</description>

  <dependencies>
    <dependency>
      <groupId>io.podium</groupId>
      <artifactId>load</artifactId>
    </dependency>
    <dependency>
      <groupId>io.podium</groupId>
      <artifactId>counter-streams</artifactId>
    </dependency>
    <dependency>
      <groupId>io.podium</groupId>
      <artifactId>test-support</artifactId>
      <scope>compile</scope>
    </dependency>
  </dependencies>
</project>
