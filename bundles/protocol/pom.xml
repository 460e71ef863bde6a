<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.orrery</groupId>
    <artifactId>orrery-bundles</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>orrery-protocol</artifactId>
  <description>What Orrery's own bundles tell each other and keep: facts, messages and views. It is not for plug-ins.</description>

  <dependencies>
    <dependency>
      <groupId>org.orrery</groupId>
      <artifactId>orrery-api</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
