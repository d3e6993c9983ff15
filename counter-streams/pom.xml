<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.podium</groupId>
    <artifactId>podium-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>counter-streams</artifactId>
  <description>The Kafka Streams topology that turns views into exact lists.</description>

  <properties>
    <!-- The simulations compute while the tests on Kafka wait. -->
    <forkCount>2</forkCount>
    <!-- They recount every list, which needs the optimising compiler. Unchecked, that would cost as much as the tests. -->
    <test.jvm.more>-XX:TieredStopAtLevel=4 -XX:MaxInlineLevel=4 -XX:InlineSmallCode=500 -XX:CompileCommand=quiet -XX:CompileCommand=MaxNodeLimit,org.*::*,1</test.jvm.more>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.podium</groupId>
      <artifactId>platform</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-streams</artifactId>
    </dependency>
    <dependency>
      <groupId>it.unimi.dsi</groupId>
      <artifactId>fastutil-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.podium</groupId>
      <artifactId>test-support</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-streams-test-utils</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
