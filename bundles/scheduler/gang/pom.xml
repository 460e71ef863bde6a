<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.orrery</groupId>
    <artifactId>orrery-bundles</artifactId>
    <version>1.0.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>orrery-scheduler-gang</artifactId>
  <description>Gang scheduling by opportunistic load balancing, with priorities, preemption or deadlines.</description>

  <dependencies>
    <dependency>
      <groupId>org.orrery</groupId>
      <artifactId>orrery-planning</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.orrery</groupId>
      <artifactId>orrery-kit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
