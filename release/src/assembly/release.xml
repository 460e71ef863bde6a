<?xml version="1.0" encoding="UTF-8"?>
<!-- Every mode is stated, so that any user can read the archive, whatever the builder's umask. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>release</id>
  <formats><format>tar.gz</format></formats>

  <fileSets>
    <fileSet>
      <directory>../karaf-assembly/target/assembly</directory>
      <outputDirectory/>
      <excludes>
        <exclude>bin/orrery*</exclude>
        <!-- They hold for one Java and one place. -->
        <exclude>lib/*.jsa</exclude>
        <!-- The optional forecaster, whose TensorFlow is large and is for one kind of processor. -->
        <exclude>lib/bilstm/**</exclude>
        <exclude>system/org/orrery/orrery-estimator-bilstm/**</exclude>
        <exclude>system/org/orrery/orrery-estimator-tensorflow/**</exclude>
      </excludes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>../karaf-assembly/target/assembly</directory>
      <outputDirectory/>
      <includes><include>bin/orrery*</include></includes>
      <fileMode>0755</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>

    <!-- The examples' files are picked by kind, since running one leaves others beside them. -->
    <fileSet>
      <directory>..</directory>
      <outputDirectory/>
      <includes>
        <include>README.md</include>
        <include>LICENSE</include>
        <include>CONTRIBUTING.md</include>
        <include>docs/**</include>
        <include>examples/*/README.md</include>
        <include>examples/*/*.yaml</include>
        <include>examples/*/*.awk</include>
        <include>examples/*/*.v</include>
        <include>examples/plugin/pom.xml</include>
        <include>examples/plugin/src/**</include>
        <include>examples/*/data/*.csv</include>
        <include>examples/anomaly/target/anomaly.jar</include>
        <include>examples/payload/target/payload.jar</include>
        <!-- The folders themselves, which would else take their modes from whoever unpacks them. -->
        <include>examples</include>
        <include>examples/*</include>
        <include>examples/*/data</include>
        <include>examples/*/target</include>
      </includes>
      <excludes>
        <exclude>examples/pom.xml</exclude>
        <exclude>examples/target/**</exclude>
        <exclude>examples/wrappers/**</exclude>
      </excludes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>../bundles/kit/target/reports/apidocs</directory>
      <outputDirectory>docs/api</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>../examples/wrappers</directory>
      <outputDirectory>examples/wrappers</outputDirectory>
      <fileMode>0755</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
  </fileSets>
</assembly>
