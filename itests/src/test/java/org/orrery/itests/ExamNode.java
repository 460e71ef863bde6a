package org.orrery.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.ops4j.pax.exam.CoreOptions.options;
import static org.ops4j.pax.exam.CoreOptions.systemTimeout;
import static org.ops4j.pax.exam.CoreOptions.vmOption;
import static org.ops4j.pax.exam.CoreOptions.vmOptions;
import static org.ops4j.pax.exam.karaf.options.KarafDistributionOption.editConfigurationFilePut;
import static org.ops4j.pax.exam.karaf.options.KarafDistributionOption.karafDistributionConfiguration;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import org.ops4j.pax.exam.Option;
import org.orrery.api.host.Role;
import org.orrery.authority.Authority;
import org.orrery.security.Credentials;
import org.orrery.security.Roll;

/** Has Pax Exam boot the real distribution as a cluster of one node. */
final class ExamNode {
    private ExamNode() {}

    static Option[] configuration() throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(Checkout.ROOT.resolve("itests/target"), "exam");
        Path archive = folder.resolve("orrery.tar.gz");
        Process tar =
                new ProcessBuilder(
                                "tar",
                                "-czf",
                                archive.toString(),
                                // 700 MB, which the node loads from where they are.
                                "--exclude=assembly/lib/bilstm",
                                "-C",
                                Checkout.DISTRIBUTION.getParent().toString(),
                                "assembly")
                        .start();
        assertThat(tar.waitFor()).isZero();
        int broker = LoopbackPorts.free();
        int port = LoopbackPorts.free();
        Roll.Candidate self = new Roll.Candidate("n1", List.of("127.0.0.1"), port, broker);
        Credentials.install(
                Authority.found(folder, Roll.first("lan").withCandidates(List.of(self)))
                        .issue("n1", Role.CANDIDATE, self.hosts()),
                folder.resolve("credentials"));
        Properties profile = new Properties();
        try (InputStream in =
                Files.newInputStream(Checkout.DISTRIBUTION.resolve("etc/links/lan.properties"))) {
            profile.load(in);
        }
        LoopbackRmi.premain("");
        // Pax Exam would pass standard input on to the node, and Maven talks to this JVM through
        // it.
        System.setIn(InputStream.nullInputStream());
        return options(
                karafDistributionConfiguration()
                        .frameworkUrl(archive.toUri().toString())
                        .karafVersion("4.4")
                        .name("orrery")
                        .useDeployFolder(false)
                        .unpackDirectory(folder.resolve("nodes").toFile()),
                systemTimeout(Checkout.PATIENCE.toMillis()),
                // For the bundles of Pax Exam itself.
                editConfigurationFilePut(
                        "etc/org.ops4j.pax.url.mvn.cfg",
                        "org.ops4j.pax.url.mvn.localRepository",
                        System.getProperty("orrery.localRepository")),
                vmOptions(
                        profile.entrySet().stream()
                                .map(each -> "-D" + each)
                                .toArray(String[]::new)),
                vmOption("-javaagent:" + LoopbackRmi.writeAgent(folder.resolve("loopback.jar"))),
                vmOption("@" + Checkout.DISTRIBUTION.resolve("bin/node.options")),
                vmOptions(
                        "-Dorrery.credentials=" + folder.resolve("credentials"),
                        "-Dlink.profile=lan",
                        "-Dorrery.listen=127.0.0.1",
                        "-Dorrery.addresses=127.0.0.1",
                        "-Dorrery.findsAddresses=false",
                        "-Dorrery.slots=1",
                        "-Dorrery.tensorflow.libraries="
                                + Checkout.DISTRIBUTION.resolve("lib/bilstm"),
                        "-Dorrery.features=orrery-broker",
                        "-Dorrery.http.port=" + port,
                        "-Dorrery.broker.port=" + broker));
    }
}
