<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.orrery</groupId>
    <artifactId>orrery-bundles</artifactId>
    <version>1.0.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>orrery-estimator-tensorflow</artifactId>
  <description>TensorFlow Java, in a bundle that stays while those that use it come and go.</description>

  <dependencies>
    <!-- Packed into the bundle. -->
    <dependency>
      <groupId>org.tensorflow</groupId>
      <artifactId>tensorflow-core-api</artifactId>
      <version>${tensorflow.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <!-- For the tests, here and in bilstm. -->
          <execution>
            <id>tensorflow-libraries</id>
            <phase>generate-test-resources</phase>
            <configuration><skip>${maven.test.skip}</skip></configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
