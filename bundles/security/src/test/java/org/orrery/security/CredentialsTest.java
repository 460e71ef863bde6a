package org.orrery.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.orrery.api.host.Identity;

public class CredentialsTest {
    private static final byte[] PAYLOAD = {1, 2, 3};

    @Rule public final TemporaryFolder temporary = new TemporaryFolder();

    private Path newCluster() throws IOException {
        Path folder = temporary.newFolder().toPath();
        Credentials.generate(folder);
        return folder;
    }

    @Test
    public void onlyTheClustersOwnTokenIsAdmitted() throws IOException {
        Path folder = newCluster();
        Credentials ours = Credentials.read(folder);
        Credentials theirs = Credentials.read(newCluster());
        Credentials.generate(folder);

        assertThat(Credentials.read(folder).admits(ours.authorization())).isTrue();
        assertThat(ours.admits(theirs.authorization())).isFalse();
        assertThat(ours.admits(null)).isFalse();
        assertThat(ours.clusterId()).isNotEqualTo(theirs.clusterId());
        assertThat(ours.authorization()).doesNotContain(ours.brokerLogin().password());
    }

    @Test
    public void anEmptiedTokenAdmitsNobody() throws IOException {
        Path folder = newCluster();
        Files.writeString(folder.resolve("token"), "");

        assertThatThrownBy(() -> Credentials.read(folder)).hasMessageContaining("token is damaged");
    }

    @Test
    public void anExternalBrokerHasItsOwnLoginOrNone() throws IOException {
        Path folder = newCluster();
        Credentials.useExternalBroker(folder, new Identity.Login("fleet", ""));
        assertThat(Credentials.read(folder).brokerLogin())
                .isEqualTo(new Identity.Login("fleet", ""));
        Credentials.useExternalBroker(folder, null);
        assertThat(Credentials.read(folder).brokerLogin()).isNull();
        Credentials.useEmbeddedBroker(folder);
        assertThat(Credentials.read(folder).brokerLogin().user()).isEqualTo("orrery");
    }

    @Test
    public void aSealOpensOnlyUnchangedOnItsTopicAndInItsCluster() throws IOException {
        Seal seal = Credentials.read(newCluster()).seal();
        byte[] sealed = seal.close("map/n1", PAYLOAD);

        assertThat(seal.open("map/n1", sealed)).hasValue(PAYLOAD);
        assertThat(seal.open("map/n2", sealed)).isEmpty();
        assertThat(seal.open("map/n1", PAYLOAD)).isEmpty();
        assertThat(Credentials.read(newCluster()).seal().open("map/n1", sealed)).isEmpty();
        sealed[0]++;
        assertThat(seal.open("map/n1", sealed)).isEmpty();
    }
}
