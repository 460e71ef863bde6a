<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>org.example</groupId>
  <artifactId>round-robin</artifactId>
  <version>1.0.0</version>
  <description>A scheduler for Orrery that deals tasks out to the nodes in turn.</description>

  <properties>
    <!-- The unpacked archive. For a copy of this folder elsewhere: mvn -Dorrery.home=/opt/orrery package -->
    <orrery.home>${project.basedir}/../..</orrery.home>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.orrery</groupId>
      <artifactId>orrery-api</artifactId>
      <version>0</version>
      <scope>system</scope>
      <systemPath>${orrery.home}/lib/kit/orrery-api.jar</systemPath>
    </dependency>
    <dependency>
      <groupId>org.orrery</groupId>
      <artifactId>orrery-planning</artifactId>
      <version>0</version>
      <scope>system</scope>
      <systemPath>${orrery.home}/lib/kit/orrery-planning.jar</systemPath>
    </dependency>
    <dependency>
      <groupId>org.orrery</groupId>
      <artifactId>orrery-kit</artifactId>
      <version>0</version>
      <scope>system</scope>
      <systemPath>${orrery.home}/lib/kit/orrery-kit.jar</systemPath>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.component.annotations</artifactId>
      <version>0</version>
      <scope>system</scope>
      <systemPath>${orrery.home}/lib/kit/org.osgi.service.component.annotations.jar</systemPath>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>osgi.annotation</artifactId>
      <version>0</version>
      <scope>system</scope>
      <systemPath>${orrery.home}/lib/kit/osgi.annotation.jar</systemPath>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>0</version>
      <scope>system</scope>
      <systemPath>${orrery.home}/lib/kit/jspecify.jar</systemPath>
    </dependency>
    <dependency>
      <groupId>junit</groupId>
      <artifactId>junit</artifactId>
      <version>4.13.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>round-robin</finalName>
    <plugins>
      <plugin>
        <!-- Writes the bundle's manifest and its component's description, from the annotations. -->
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
        <version>7.3.0</version>
        <configuration>
          <bnd>
            Bundle-SymbolicName: org.example.roundrobin
            Import-Package: !org.jspecify.*, *
            -noimportjava: true
          </bnd>
        </configuration>
        <executions>
          <execution><goals><goal>bnd-process</goal></goals></execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.4.2</version>
        <configuration>
          <archive><manifestFile>${project.build.outputDirectory}/META-INF/MANIFEST.MF</manifestFile></archive>
        </configuration>
      </plugin>
      <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
      <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.14.1</version></plugin>
      <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.4</version></plugin>
    </plugins>
  </build>
</project>
