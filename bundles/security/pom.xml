<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.orrery</groupId>
    <artifactId>orrery-bundles</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>orrery-security</artifactId>
  <description>A cluster's credentials.</description>

  <dependencies>
    <dependency>
      <groupId>org.orrery</groupId>
      <artifactId>orrery-formats</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
