package org.orrery.authority;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.orrery.api.host.Badge;
import org.orrery.api.host.Role;
import org.orrery.api.transport.Peer;
import org.orrery.security.AddressBook;
import org.orrery.security.Credentials;
import org.orrery.security.Papers;
import org.orrery.security.Pem;
import org.orrery.security.Roll;

public class AuthorityTest {
    private static final Roll.Candidate N1 =
            new Roll.Candidate("n1", List.of("10.0.0.1"), 7443, 7444);

    @Rule public final TemporaryFolder temporary = new TemporaryFolder();

    private Path cluster;
    private Authority authority;

    @Before
    public void found() throws IOException {
        cluster = temporary.newFolder().toPath();
        authority = Authority.found(cluster, Roll.first("lan").withCandidates(List.of(N1)));
    }

    private Path invite(String name, Role role) throws IOException {
        Path folder = temporary.getRoot().toPath().resolve("of " + name);
        Credentials.install(
                authority.issue(name, role, List.of("[fd00::1]", "drone.example")), folder);
        return folder;
    }

    private static X509Certificate certificateIn(Path folder) throws Exception {
        return Pem.certificate(Papers.read(folder).credential());
    }

    @Test
    public void aCertificateCarriesAnyNodeIdAndHoldsOnAnyDate() throws Exception {
        Path folder = invite("Zoë,OU=candidate", Role.WORKER);

        Badge badge = Credentials.read(cluster).admit(certificateIn(folder)).orElseThrow();
        assertThat(badge.name()).isEqualTo("Zoë,OU=candidate");
        assertThat(badge.role()).isEqualTo(Role.WORKER);
        for (X509Certificate each :
                List.of(certificateIn(folder), Pem.certificate(Papers.read(folder).authority()))) {
            each.checkValidity(Date.from(Instant.EPOCH));
            each.checkValidity(Date.from(Instant.parse("3000-01-01T00:00:00Z")));
        }
    }

    @Test
    public void eachRoleGetsOnlyTheKeysThatItNeeds() throws IOException {
        assertThat(Papers.read(invite("c", Role.CANDIDATE)).keys())
                .containsOnlyKeys(Papers.MESSAGES, Papers.WARRANTS);
        assertThat(Papers.read(invite("w", Role.WORKER)).keys()).containsOnlyKeys(Papers.MESSAGES);
        assertThat(Papers.read(invite("o", Role.OPERATOR)).keys()).isEmpty();
    }

    @Test
    public void everySecretIsForItsOwnerAlone() throws IOException {
        try (Stream<Path> own = Files.walk(cluster);
                Stream<Path> nodes = Files.walk(invite("c", Role.CANDIDATE))) {
            for (Path file : Stream.concat(own.skip(1), nodes).toList()) {
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                        .as("%s", file)
                        .endsWith("------");
            }
        }
    }

    @Test
    public void aRevocationReachesAMemberByTheRollAndOutlastsItsRestart() throws Exception {
        Path n1 = invite("n1", Role.CANDIDATE);
        Path n2 = invite("n2", Role.WORKER);
        String before = authority.signedRoll();
        Credentials member = Credentials.read(n2);
        assertThat(member.admit(certificateIn(n1))).isPresent();

        authority.revoke("n1");
        assertThat(member.adopt(authority.signedRoll())).isTrue();
        assertThat(member.adopt(before)).isFalse();

        assertThat(Credentials.read(n2).admit(certificateIn(n1))).isEmpty();
        assertThat(member.roll().barred()).containsExactly("n1");
        assertThat(member.roll().candidates()).isEmpty();
    }

    @Test
    public void aNameThatIsInvitedAgainDoesNotBringItsOldCredentialBack() throws Exception {
        X509Certificate old = certificateIn(invite("n2", Role.WORKER));
        authority.revoke("n2");
        Path again = invite("n2", Role.WORKER);

        Credentials owner = Credentials.read(cluster);
        assertThat(owner.roll().barred()).isEmpty();
        assertThat(owner.admit(old)).isEmpty();
        assertThat(owner.admit(certificateIn(again))).isPresent();
        assertThat(Authority.open(cluster).members())
                .extracting(Badge::name)
                .containsExactly("owner", "n2");
    }

    @Test
    public void aRollThatWasChangedOrIsAnotherClustersIsRefused() throws IOException {
        Credentials member = Credentials.read(invite("n2", Role.WORKER));
        Authority other =
                Authority.found(temporary.newFolder().toPath(), Roll.first("lan").next().next());

        for (String roll :
                List.of(
                        other.signedRoll(),
                        authority.signedRoll().replace("\"version\":1", "\"version\":9"),
                        "",
                        "x\n*\n")) {
            assertThatThrownBy(() -> member.adopt(roll)).hasMessageContaining("has not signed");
        }
        assertThat(member.roll().version()).isEqualTo(1);
    }

    @Test
    public void papersThatDoNotBelongTogetherAreRefused() throws Exception {
        Papers own = authority.issue("a", Role.WORKER, List.of());
        Papers other = authority.issue("b", Role.WORKER, List.of());
        Papers foreign =
                Authority.found(temporary.newFolder().toPath(), Roll.first("lan"))
                        .issue("a", Role.WORKER, List.of());
        String withOthersKey =
                Pem.of("CERTIFICATE", Pem.certificate(own.credential()).getEncoded())
                        + Pem.of(Pem.key(other.credential()));

        assertThat(own.verify().name()).isEqualTo("a");
        for (String credential :
                List.of(foreign.credential(), withOthersKey, own.credential().substring(0, 300))) {
            assertThatThrownBy(
                            new Papers(own.authority(), credential, own.roll(), own.keys())::verify)
                    .hasMessage("its certificates or its key are damaged");
        }
    }

    @Test
    public void aCandidateIsLookedForWhereItLastSaidThatItWasToo() throws IOException {
        new AddressBook(cluster)
                .learn(
                        authority.roll(),
                        List.of(
                                new Peer(
                                        "n1",
                                        List.of(
                                                "https://[fd00::9]:1",
                                                "no address",
                                                "https://0.0.0.0:1")),
                                new Peer("n4", List.of("https://10.0.0.4:7443"))));

        assertThat(new AddressBook(cluster).brokers(authority.roll()))
                .containsExactly(
                        new Peer("n1", List.of("ssl://10.0.0.1:7444", "ssl://[fd00::9]:7444")));
    }

    @Test
    public void andWhereAUserHasTypedThatItIs() throws IOException {
        Files.writeString(
                cluster.resolve("addresses.json"),
                "\uFEFF{\"hosts\": {\"n1\": [\"base.local \", \"FD00:0::9\"]}}\r\n");

        assertThat(new AddressBook(cluster).brokers(authority.roll()).get(0).urls())
                .containsExactly(
                        "ssl://10.0.0.1:7444", "ssl://base.local:7444", "ssl://[fd00::9]:7444");
    }

    @Test
    public void aMistakeAmongThoseAddressesIsNamedAndLeftToBeMended() throws IOException {
        Path file = cluster.resolve("addresses.json");
        Map<String, String> mistakes =
                Map.of(
                        "{'hosts': {\n'n1': ['a' 'b']}}", ":2:12: this is not JSON of the form {",
                        "{'hosts': {\n'n1': 'a'}}", ":2:7: this is not JSON of the form {",
                        "{'hosts': {'n1': [null]}}", ":1:25: this is not JSON of the form {",
                        "{'n1': ['a']}", ":1:13: this is not JSON of the form {",
                        "{'hosts': {'n1': ['a:7443']}}", ": n1 has 'a:7443', which is not a host");
        for (Map.Entry<String, String> mistake : mistakes.entrySet()) {
            String typed = mistake.getKey().replace('\'', '"');
            Files.writeString(file, typed);

            assertThatThrownBy(() -> new AddressBook(cluster))
                    .isInstanceOf(AddressBook.Mistyped.class)
                    .hasMessageStartingWith(file + mistake.getValue());
            assertThat(file).hasContent(typed);
        }
    }

    @Test
    public void mosquittosSettingsFollowTheMembersAndKeepTheOwnersLines() throws IOException {
        authority.amend(roll -> roll.withLinks("lan", "ssl://10.0.0.9:8883"));
        invite("n1", Role.CANDIDATE);
        invite("n4", Role.WORKER);
        invite("n5", Role.WORKER);
        Path folder = MosquittoFolder.update(authority, cluster).orElseThrow();
        Files.writeString(
                folder.resolve("mosquitto.conf"), "log_type all\n", StandardOpenOption.APPEND);
        authority.revoke("n5");
        MosquittoFolder.update(authority, cluster);

        assertThat(folder.resolve("acl"))
                .content()
                .contains("/map/n1\n", "/report/n4\n")
                .doesNotContain("/map/n4", "n5");
        assertThat(folder.resolve("mosquitto.conf"))
                .content()
                .contains("listener 8883\n", "log_type all");
    }
}
