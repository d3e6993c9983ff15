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
    <dependency>
      <groupId>io.podium</groupId>
      <artifactId>cli</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit-junit6</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <!-- The *IT classes run the packaged release, so they belong after the package phase. -->
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <redirectTestOutputToFile>true</redirectTestOutputToFile>
          <reportsDirectory>${project.build.directory}/surefire-reports</reportsDirectory>
          <argLine>"@${maven.multiModuleProjectDirectory}/.mvn/test-jvm.options" "-Djava.io.tmpdir=${java.io.tmpdir}"</argLine>
          <systemPropertyVariables>
            <podium.test.release>${project.basedir}/../cli/target/podium</podium.test.release>
            <podium.test.archive>${project.basedir}/../cli/target/podium-${project.version}.tar.gz</podium.test.archive>
            <podium.test.logs>${project.build.directory}/logs</podium.test.logs>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Some of these tests run the Spark job. This has it built first, and puts nothing on the class path. -->
    <profile>
      <id>reconcile</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>io.podium</groupId>
          <artifactId>reconcile-batch</artifactId>
          <version>${project.version}</version>
          <type>pom</type>
          <scope>test</scope>
          <exclusions>
            <exclusion>
              <groupId>*</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
