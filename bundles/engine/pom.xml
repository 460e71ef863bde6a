<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.orrery</groupId>
    <artifactId>orrery-bundles</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>orrery-engine</artifactId>
  <description>The mapper and the executor, as state machines without I/O.</description>

  <dependencies>
    <dependency>
      <groupId>org.orrery</groupId>
      <artifactId>orrery-planning</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.orrery</groupId>
      <artifactId>orrery-protocol</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
