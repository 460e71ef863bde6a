<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.orrery</groupId>
    <artifactId>orrery-bundles</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>orrery-node</artifactId>
  <description>The host: event loop, effects and the plug-in guard.</description>

  <dependencies>
    <dependency>
      <groupId>org.orrery</groupId>
      <artifactId>orrery-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.orrery</groupId>
      <artifactId>orrery-store</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.orrery</groupId>
      <artifactId>orrery-security</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.orrery</groupId>
      <artifactId>orrery-formats</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.orrery</groupId>
      <artifactId>orrery-authority</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.util.converter</artifactId>
      <version>1.0.9</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
