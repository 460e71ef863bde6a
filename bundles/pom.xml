<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.orrery</groupId>
    <artifactId>orrery</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>orrery-bundles</artifactId>
  <packaging>pom</packaging>
  <description>What every bundle shares: bnd derives manifests, components and metatype from annotations.</description>

  <modules>
    <module>api</module>
    <module>planning</module>
    <module>kit</module>
    <module>engine</module>
    <module>formats</module>
    <module>store</module>
    <module>security</module>
    <module>authority</module>
    <module>node</module>
    <module>upgrade</module>
    <module>simulator</module>
    <module>dashboard</module>
    <module>web</module>
    <module>commands</module>
    <module>console</module>
    <module>scheduler/heft</module>
    <module>scheduler/gang</module>
    <module>scheduler/search</module>
    <module>estimator/profile</module>
    <module>estimator/jupiter</module>
    <module>estimator/linear</module>
    <module>estimator/transfers</module>
    <module>estimator/olsr</module>
    <module>transport/mqtt</module>
    <module>transport/broker</module>
    <module>transport/http</module>
    <module>transport/chunks</module>
    <module>adapter/process</module>
    <module>adapter/fpga</module>
    <module>adapter/fpga-manager</module>
    <module>adapter/icarus</module>
    <module>adapter/slurm</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>osgi.annotation</artifactId>
      <version>8.1.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>osgi.core</artifactId>
      <version>8.0.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.component</artifactId>
      <version>1.5.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.component.annotations</artifactId>
      <version>1.5.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.metatype.annotations</artifactId>
      <version>1.4.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <version>${slf4j.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>${slf4j.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
        <version>7.3.0</version>
        <configuration>
          <bnd><![CDATA[
            Bundle-SymbolicName: org.${replacestring;${project.artifactId};-;.}
            # Nullness annotations are for the compiler alone, and java.* comes from the runtime.
            Import-Package: !org.jspecify.*, *
            -noimportjava: true
            -noextraheaders: true
            -snapshot: SNAPSHOT
          ]]></bnd>
        </configuration>
        <executions>
          <execution>
            <goals><goal>bnd-process</goal></goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestFile>${project.build.outputDirectory}/META-INF/MANIFEST.MF</manifestFile>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- TensorFlow takes 700 MB, so only those who ask for it get it. -->
      <id>bilstm</id>
      <modules>
        <module>estimator/tensorflow</module>
        <module>estimator/bilstm</module>
      </modules>
    </profile>
  </profiles>
</project>
