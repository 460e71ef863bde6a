<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.orrery</groupId>
    <artifactId>orrery-bundles</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>orrery-simulator</artifactId>
  <description>The engine in virtual time.</description>

  <properties>
    <!-- The seeds keep every core busy for minutes. -->
    <unit.test.options>-XX:+UseParallelGC</unit.test.options>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.orrery</groupId>
      <artifactId>orrery-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.orrery</groupId>
      <artifactId>orrery-formats</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.orrery</groupId>
      <artifactId>orrery-scheduler-heft</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.orrery</groupId>
      <artifactId>orrery-scheduler-gang</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.orrery</groupId>
      <artifactId>orrery-scheduler-search</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.orrery</groupId>
      <artifactId>orrery-estimator-profile</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
