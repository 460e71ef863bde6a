<?xml version="1.0" encoding="UTF-8"?>
<!--
  These features stand alone. Karaf's standard ones would have every node parse two large
  repositories at boot, and their settings open ports on every interface.
-->
<features name="orrery" xmlns="http://karaf.apache.org/xmlns/features/v1.6.0">

  <feature name="orrery-node" version="${project.version}" description="The host: mapper, executor, store, HTTP API and upgrades">
    <bundle start-level="30">mvn:org.osgi/org.osgi.service.component/1.5.1</bundle>
    <bundle start-level="30">mvn:org.apache.felix/org.apache.felix.scr/2.2.6</bundle>
    <bundle start-level="30">mvn:org.apache.felix/org.apache.felix.http.servlet-api/1.2.0</bundle>
    <bundle start-level="30">mvn:org.apache.felix/org.apache.felix.http.jetty/4.2.2</bundle>
    <bundle start-level="40">mvn:com.fasterxml.jackson.core/jackson-annotations/${jackson.annotations.version}</bundle>
    <bundle start-level="40">mvn:com.fasterxml.jackson.core/jackson-core/${jackson.version}</bundle>
    <bundle start-level="40">mvn:com.fasterxml.jackson.core/jackson-databind/${jackson.version}</bundle>
    <bundle start-level="40">mvn:org.snakeyaml/snakeyaml-engine/3.2</bundle>
    <bundle start-level="40">mvn:org.jspecify/jspecify/${jspecify.version}</bundle>
    <bundle start-level="60">mvn:org.orrery/orrery-api/${project.version}</bundle>
    <bundle start-level="60">mvn:org.orrery/orrery-planning/${project.version}</bundle>
    <bundle start-level="60">mvn:org.orrery/orrery-protocol/${project.version}</bundle>
    <bundle start-level="60">mvn:org.orrery/orrery-engine/${project.version}</bundle>
    <bundle start-level="60">mvn:org.orrery/orrery-formats/${project.version}</bundle>
    <bundle start-level="60">mvn:org.orrery/orrery-store/${project.version}</bundle>
    <bundle start-level="60">mvn:org.orrery/orrery-security/${project.version}</bundle>
    <bundle start-level="60">mvn:org.orrery/orrery-node/${project.version}</bundle>
    <bundle start-level="60">mvn:org.orrery/orrery-dashboard/${project.version}</bundle>
    <bundle start-level="60">mvn:org.orrery/orrery-web/${project.version}</bundle>
    <bundle start-level="60">mvn:org.orrery/orrery-upgrade/${project.version}</bundle>
  </feature>

  <feature name="orrery-scheduler-heft" version="${project.version}" description="The HEFT scheduler">
    <feature version="${project.version}">orrery-node</feature>
    <bundle>mvn:org.orrery/orrery-scheduler-heft/${project.version}</bundle>
  </feature>

  <feature name="orrery-scheduler-search" version="${project.version}" description="The scheduler search, which improves on HEFT's plan while it runs">
    <feature version="${project.version}">orrery-node</feature>
    <bundle>mvn:org.orrery/orrery-scheduler-search/${project.version}</bundle>
  </feature>

  <feature name="orrery-scheduler-gang" version="${project.version}" description="The schedulers gang-olb, gang-priority, gang-preempt and gang-deadline">
    <feature version="${project.version}">orrery-node</feature>
    <bundle>mvn:org.orrery/orrery-scheduler-gang/${project.version}</bundle>
  </feature>

  <feature name="orrery-estimator-profile" version="${project.version}" description="Completion times from learnt profiles, for several cores and tasks that sleep">
    <feature version="${project.version}">orrery-node</feature>
    <bundle>mvn:org.orrery/orrery-estimator-profile/${project.version}</bundle>
  </feature>

  <feature name="orrery-estimator-jupiter" version="${project.version}" description="Completion times by Tactical Jupiter's equation 4">
    <feature version="${project.version}">orrery-node</feature>
    <bundle>mvn:org.orrery/orrery-estimator-jupiter/${project.version}</bundle>
  </feature>

  <feature name="orrery-estimator-linear" version="${project.version}" description="Forecasts load by linear autoregression">
    <feature version="${project.version}">orrery-node</feature>
    <bundle>mvn:org.orrery/orrery-estimator-linear/${project.version}</bundle>
  </feature>

  <!-- Listed in every distribution, so that running nodes can install it once its bundles are added. -->
  <feature name="orrery-estimator-bilstm" version="${project.version}" description="Forecasts load with a bidirectional LSTM. Optional: a checkout's ./orrery adds it on first use">
    <feature version="${project.version}">orrery-node</feature>
    <bundle>mvn:org.orrery/orrery-estimator-tensorflow/${project.version}</bundle>
    <bundle>mvn:org.orrery/orrery-estimator-bilstm/${project.version}</bundle>
  </feature>

  <feature name="orrery-estimator-transfers" version="${project.version}" description="Link rates from real transfers and light probes">
    <feature version="${project.version}">orrery-node</feature>
    <bundle>mvn:org.orrery/orrery-estimator-transfers/${project.version}</bundle>
  </feature>

  <feature name="orrery-estimator-olsr" version="${project.version}" description="Link rates by Tactical Jupiter's method, from OLSRv2 and channel surveys">
    <feature version="${project.version}">orrery-node</feature>
    <bundle>mvn:org.orrery/orrery-estimator-olsr/${project.version}</bundle>
  </feature>

  <feature name="orrery-transport-mqtt" version="${project.version}" description="Maps and reports over MQTT">
    <feature version="${project.version}">orrery-node</feature>
    <bundle>mvn:org.eclipse.paho/org.eclipse.paho.client.mqttv3/1.2.5</bundle>
    <bundle>mvn:org.orrery/orrery-transport-mqtt/${project.version}</bundle>
  </feature>

  <feature name="orrery-transport-http" version="${project.version}" description="Files from node to node over HTTP">
    <feature version="${project.version}">orrery-node</feature>
    <bundle>mvn:org.orrery/orrery-transport-http/${project.version}</bundle>
  </feature>

  <feature name="orrery-transport-chunks" version="${project.version}" description="Files in chunks through a broker, for nodes that do not reach each other">
    <feature version="${project.version}">orrery-node</feature>
    <bundle>mvn:org.orrery/orrery-transport-chunks/${project.version}</bundle>
  </feature>

  <feature name="orrery-adapter-process" version="${project.version}" description="Runs tasks as local processes">
    <feature version="${project.version}">orrery-node</feature>
    <bundle>mvn:org.orrery/orrery-adapter-process/${project.version}</bundle>
  </feature>

  <feature name="orrery-adapter-fpga" version="${project.version}" description="Loads, checks and scrubs the FPGAs of any driver">
    <feature version="${project.version}">orrery-node</feature>
    <bundle>mvn:org.orrery/orrery-adapter-fpga/${project.version}</bundle>
  </feature>

  <feature name="orrery-adapter-fpga-manager" version="${project.version}" description="FPGAs through Linux's FPGA Manager">
    <feature version="${project.version}">orrery-adapter-fpga</feature>
    <bundle>mvn:org.orrery/orrery-adapter-fpga-manager/${project.version}</bundle>
  </feature>

  <feature name="orrery-adapter-icarus" version="${project.version}" description="Emulated FPGA boards, in Icarus Verilog">
    <feature version="${project.version}">orrery-adapter-fpga</feature>
    <bundle>mvn:org.orrery/orrery-adapter-icarus/${project.version}</bundle>
  </feature>

  <feature name="orrery-adapter-slurm" version="${project.version}" description="Offers a Slurm cluster beside this node's own slots">
    <feature version="${project.version}">orrery-node</feature>
    <bundle>mvn:org.orrery/orrery-adapter-slurm/${project.version}</bundle>
  </feature>

  <feature name="orrery-mission-tactical" version="${project.version}" description="Drones and a ground station on a radio mesh, as in Tactical Jupiter">
    <feature version="${project.version}">orrery-scheduler-heft</feature>
    <feature version="${project.version}">orrery-estimator-jupiter</feature>
    <feature version="${project.version}">orrery-estimator-linear</feature>
    <feature version="${project.version}">orrery-estimator-olsr</feature>
    <feature version="${project.version}">orrery-transport-chunks</feature>
    <bundle>mvn:org.orrery/orrery-missions/${project.version}/jar/payload</bundle>
    <bundle>mvn:org.orrery/orrery-missions/${project.version}/jar/tactical</bundle>
  </feature>

  <feature name="orrery-mission-planetary-mapping" version="${project.version}" description="The Dependable Multiprocessor's mission 1">
    <feature version="${project.version}">orrery-scheduler-gang</feature>
    <feature version="${project.version}">orrery-estimator-profile</feature>
    <feature version="${project.version}">orrery-adapter-fpga-manager</feature>
    <bundle>mvn:org.orrery/orrery-missions/${project.version}/jar/payload</bundle>
    <bundle>mvn:org.orrery/orrery-missions/${project.version}/jar/planetary-mapping</bundle>
  </feature>

  <feature name="orrery-mission-object-tracking" version="${project.version}" description="The Dependable Multiprocessor's mission 2">
    <feature version="${project.version}">orrery-scheduler-gang</feature>
    <feature version="${project.version}">orrery-estimator-profile</feature>
    <feature version="${project.version}">orrery-adapter-fpga-manager</feature>
    <bundle>mvn:org.orrery/orrery-missions/${project.version}/jar/payload</bundle>
    <bundle>mvn:org.orrery/orrery-missions/${project.version}/jar/object-tracking</bundle>
  </feature>

  <feature name="orrery-broker" version="${project.version}" description="The embedded MQTT broker">
    <feature version="${project.version}">orrery-node</feature>
    <bundle>mvn:org.orrery/orrery-transport-broker/${project.version}</bundle>
  </feature>

  <feature name="orrery-console" version="${project.version}" description="Karaf's console, with the orrery: commands">
    <feature version="${project.version}">orrery-node</feature>
    <bundle start-level="30">mvn:org.jline/jline/3.30.6</bundle>
    <bundle start-level="30">mvn:org.apache.karaf.shell/org.apache.karaf.shell.core/${karaf.version}</bundle>
    <bundle start-level="30">mvn:org.apache.karaf.shell/org.apache.karaf.shell.commands/${karaf.version}</bundle>
    <bundle start-level="30">mvn:org.apache.karaf.bundle/org.apache.karaf.bundle.core/${karaf.version}</bundle>
    <bundle start-level="30">mvn:org.apache.karaf.config/org.apache.karaf.config.command/${karaf.version}</bundle>
    <bundle start-level="30">mvn:org.apache.karaf.features/org.apache.karaf.features.command/${karaf.version}</bundle>
    <bundle start-level="30">mvn:org.apache.karaf.log/org.apache.karaf.log.core/${karaf.version}</bundle>
    <bundle start-level="30">mvn:org.apache.karaf.scr/org.apache.karaf.scr.state/${karaf.version}</bundle>
    <bundle start-level="30">mvn:org.apache.karaf.service/org.apache.karaf.service.core/${karaf.version}</bundle>
    <bundle start-level="30">mvn:org.apache.karaf.system/org.apache.karaf.system.core/${karaf.version}</bundle>
    <bundle>mvn:info.picocli/picocli/${picocli.version}</bundle>
    <bundle>mvn:org.orrery/orrery-simulator/${project.version}</bundle>
    <bundle>mvn:org.orrery/orrery-authority/${project.version}</bundle>
    <bundle>mvn:org.orrery/orrery-commands/${project.version}</bundle>
    <bundle>mvn:org.orrery/orrery-console/${project.version}</bundle>
    <bundle start-level="30">mvn:org.apache.karaf.jaas/org.apache.karaf.jaas.config/${karaf.version}</bundle>
    <bundle start-level="30">mvn:org.apache.karaf.jaas/org.apache.karaf.jaas.modules/${karaf.version}</bundle>
    <bundle start-level="30">mvn:org.bouncycastle/bcprov-jdk18on/${bouncycastle.version}</bundle>
    <bundle start-level="30">mvn:org.bouncycastle/bcutil-jdk18on/${bouncycastle.version}</bundle>
    <bundle start-level="30">mvn:org.bouncycastle/bcpkix-jdk18on/${bouncycastle.version}</bundle>
    <bundle start-level="30">mvn:org.apache.sshd/sshd-osgi/2.17.1</bundle>
    <bundle start-level="30">mvn:org.apache.sshd/sshd-scp/2.17.1</bundle>
    <bundle start-level="30">mvn:org.apache.sshd/sshd-sftp/2.17.1</bundle>
    <!-- Last, so that every command is there once the port answers. -->
    <bundle start-level="90">mvn:org.apache.karaf.shell/org.apache.karaf.shell.ssh/${karaf.version}</bundle>
  </feature>
</features>
