<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.orrery</groupId>
    <artifactId>orrery-bundles</artifactId>
    <version>1.0.0</version>
  </parent>
  <artifactId>orrery-kit</artifactId>
  <description>Contract tests, which the tests of a plug-in extend.</description>

  <dependencies>
    <dependency>
      <groupId>org.orrery</groupId>
      <artifactId>orrery-planning</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>junit</groupId>
      <artifactId>junit</artifactId>
      <version>4.13.2</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- The Javadoc of all that a plug-in builds against, for the release archive. -->
        <artifactId>maven-javadoc-plugin</artifactId>
        <version>3.12.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals><goal>javadoc-no-fork</goal></goals>
          </execution>
        </executions>
        <configuration>
          <sourcepath>../api/src/main/java:../planning/src/main/java:src/main/java</sourcepath>
          <doctitle>Orrery for plug-ins</doctitle>
          <windowtitle>Orrery for plug-ins</windowtitle>
          <doclint>all,-missing</doclint>
          <detectJavaApiLink>false</detectJavaApiLink>
          <detectOfflineLinks>false</detectOfflineLinks>
          <bottom>Orrery ${project.version}</bottom>
          <notimestamp>true</notimestamp>
          <quiet>true</quiet>
          <use>false</use>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
