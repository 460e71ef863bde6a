package org.orrery.itests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.orrery.itests.Field.LAPTOP;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.orrery.security.Credentials;

/** The deployment page, and what then befalls a cluster in the field. */
@Category(Heavy.class)
public class DeploymentIT {
    private static final String N4_TO_N5 =
            """
            tasks:
              - {id: a, nodes: [n4], run: head -c 300000 /dev/urandom | tee out/data | cksum > out/sum}
              - {id: b, nodes: [n5], inputs: [a], run: cksum < in/a/data | cmp - in/a/sum && echo $ORRERY_JOB > out/done}
            """;

    private static final String PUBLISH =
            "cd \"$ORRERY_CLUSTER\"/nodes/*/credentials; mosquitto_pub -V 5 -q 1 -h 10.77.0.6 -p 8883"
                    + " --cafile authority.pem --cert credential.pem --key credential.pem -m x 2>&1 -t ";

    @Rule public final Field field = new Field();

    /** Follows the page, with the boxes joining all at once and the workers first. */
    private void followThePage(String founding) throws Exception {
        field.on(LAPTOP, Field.step(founding));
        List<User.Started> joins = new ArrayList<>();
        for (int box = 5; box >= 1; box--) {
            field.carry("n" + box, box);
            joins.add(field.begin(box, Field.step("On each box")));
        }
        for (User.Started join : joins) {
            join.finish().expect(0);
        }
        field.awaitNodes(5);
        field.on(LAPTOP, Field.step("Back on the laptop"));

        assertThat(field.home(LAPTOP).resolve("results/fuse/anomalies.csv")).isNotEmptyFile();
        assertThat(field.json(LAPTOP, "status").get("jobs")).hasSize(1);
    }

    private void admit(int box, String name, String options) throws Exception {
        field.on(LAPTOP, "orrery invite " + name + " " + options);
        field.carry(name, box);
        field.on(box, "orrery join " + name + ".invite");
    }

    private void runN4ToN5() throws Exception {
        String id = field.submit(LAPTOP, N4_TO_N5);
        assertThat(field.on(LAPTOP, "orrery wait " + id + " --out o >&2; cat o/b/done").strip())
                .isEqualTo(id);
    }

    @Test
    public void onEmbeddedBrokersThroughCutsNewAddressesAndTheMappersRevocation() throws Exception {
        followThePage("On the laptop");

        field.bed("cut", "4", "5");
        assertThat(field.on(5, "orrery doctor")).contains("files go through a third node");
        runN4ToN5();
        field.bed("heal");

        String mapper = field.json(LAPTOP, "status").get("mapper").asText();
        int box = Integer.parseInt(mapper.substring(1));
        field.asRoot(4, "ip -4 address flush dev eth0");
        field.asRoot(
                box,
                "ip address flush dev eth0; ip address add 10.77.0.41/24 dev eth0; ip address add fd77::41/64 dev eth0 nodad");
        Checkout.await(
                "the new addresses are known",
                () -> {
                    String nodes =
                            field.begin(LAPTOP, "orrery status --json")
                                    .finish()
                                    .json()
                                    .path("nodes")
                                    .toString();
                    return nodes.contains("10.77.0.41") && !nodes.contains("10.77.0.4:");
                });
        runN4ToN5();

        mapper = field.awaitNodes(5).get("mapper").asText();
        field.on(LAPTOP, "orrery revoke " + mapper);
        assertThat(field.awaitNodes(4).get("nodes").findValuesAsText("id")).doesNotContain(mapper);
        runN4ToN5();
    }

    @Test
    public void onMosquittoWhichKeepsAWorkerToItsOwnTopics() throws Exception {
        followThePage("On the laptop, for Mosquitto");
        String prefix =
                "orrery/"
                        + Credentials.read(field.home(LAPTOP).resolve(".orrery/cluster")).cluster();

        for (String topic : List.of("/map/n4", "/map/n1", "/beacon/n4", "/report/n5")) {
            assertThat(field.on(4, PUBLISH + prefix + topic)).as(topic).contains("Not authorized");
        }
        assertThat(field.on(5, PUBLISH + "data/frames")).isEmpty();
        assertThat(
                        field.begin(
                                        5,
                                        "mosquitto_pub -h 10.77.0.6 -p 8883 --cafile .orrery/cluster/nodes/n5/credentials/authority.pem -q 1 -t data/x -m x")
                                .finish()
                                .status())
                .isNotZero();

        field.on(LAPTOP, "orrery revoke n5");
        for (String pid :
                field.bed(
                                "on",
                                Integer.toString(LAPTOP),
                                "sh",
                                "-c",
                                "ip netns pids $(ip netns identify)")
                        .split("\n", -1)) {
            if (pid.matches("\\d+")
                    && ProcessHandle.of(Long.parseLong(pid))
                            .flatMap(each -> each.info().command())
                            .filter(path -> path.endsWith("/mosquitto"))
                            .isPresent()) {
                User.signal("TERM", Long.parseLong(pid));
                Checkout.await("Mosquitto has stopped", () -> !User.isAlive(pid));
            }
        }
        field.on(
                LAPTOP,
                Field.step("On the laptop, for Mosquitto")
                        .lines()
                        .reduce((earlier, later) -> later)
                        .orElseThrow());
        field.awaitNodes(4);
        assertThat(field.on(4, PUBLISH + "data/frames")).isEmpty();
        assertThat(field.begin(5, PUBLISH + "data/frames").finish().status()).isNotZero();
    }

    @Test
    public void aBoardFrom1970JoinsItsCloneIsRefusedAndBothFollowALoneCandidate() throws Exception {
        field.on(LAPTOP, "orrery init");
        admit(1, "n1", "--role candidate --address fd77::1");
        field.on(LAPTOP, "orrery invite n2");
        field.carry("n2", 2);
        String in1970 =
                "export LD_PRELOAD="
                        + Checkout.libfaketime()
                        + " FAKETIME='@1970-01-01 00:00:10' FAKETIME_DONT_FAKE_MONOTONIC=1 FAKETIME_FORCE_MONOTONIC_FIX=0; ";
        assertThat(field.on(2, in1970 + "orrery join n2.invite; orrery doctor"))
                .contains("it follows n1", "it has not been set");
        String id =
                field.submit(
                        LAPTOP,
                        "tasks: [{id: a, nodes: [n2], run: 'date +%Y >> \"$HOME/starts\"; until [ -e \"$HOME/go\" ]; do sleep 0.2; done'}]");
        Checkout.await("its task runs", () -> Files.exists(field.home(2).resolve("starts")));

        field.asRoot(
                3,
                "cp -a '%s/.orrery' '%s' || true; rm '%2$s/.orrery/cluster/nodes/n2/pid'"
                        .formatted(field.home(2), field.home(3)));
        assertThat(
                        field.begin(3, "orrery-node \"$ORRERY_CLUSTER/nodes/n2\"")
                                .finish()
                                .expect(2)
                                .err())
                .contains("another node runs under the name n2");
        assertThat(field.on(LAPTOP, "orrery status"))
                .contains("turned away a second node named n2");

        field.asRoot(1, "ip address flush dev eth0; ip address add 10.77.0.31/24 dev eth0");
        Path book = field.home(2).resolve(".orrery/cluster/nodes/n2/credentials/addresses.json");
        Checkout.await("n2 has been told", () -> Files.readString(book).contains("10.77.0.31"));
        field.asRoot(1, "ip address add fd77::1/64 dev eth0 nodad");
        field.awaitNodes(2);
        field.on(2, "touch go");
        field.json(LAPTOP, "wait " + id);
        assertThat(field.home(2).resolve("starts")).content().startsWith("1970\n");
        assertThat(field.home(3).resolve("starts")).doesNotExist();
    }

    @Test
    public void aTransferThatIsCutAtNineTenthsGoesOnFromThere() throws Exception {
        long size = 20_000_000;
        field.on(LAPTOP, "orrery init");
        admit(1, "n1", "--role candidate --address 10.77.0.1");
        admit(2, "n2", "");
        field.bed("shape", "8000", "10", "0", "200");
        String id =
                field.submit(
                        LAPTOP,
                        """
                tasks:
                  - {id: a, nodes: [n1], run: head -c %d /dev/urandom > out/data}
                  - {id: b, nodes: [n2], inputs: [a], run: wc -c < in/a/data > out/size}
                """
                                .formatted(size));
        long start = field.bytesReceived(2);
        // A tenth of the rate from four fifths on, so that the cut cannot come too late.
        Checkout.await("most has come", () -> partialBytes() > size * 8 / 10);
        field.bed("shape", "800", "10", "0", "200");
        Checkout.await("nine tenths have come", () -> partialBytes() > size * 9 / 10);
        field.bed("cut", "1", "2");
        Checkout.await("n2 is lost", () -> field.on(LAPTOP, "orrery status").contains(" lost "));
        field.on(2, "orrery down");
        long atCut = field.bytesReceived(2);
        assertThat(atCut - start).isGreaterThan(size * 8 / 10);

        field.bed("shape", "0", "0", "0");
        field.bed("heal");
        field.on(2, "orrery up");
        assertThat(field.on(LAPTOP, "orrery wait " + id + " --out o >&2; cat o/b/size").strip())
                .isEqualTo(Long.toString(size));
        assertThat(field.bytesReceived(2) - atCut).isBetween(size / 100, size * 15 / 100);
    }

    private long partialBytes() throws IOException {
        try (Stream<Path> files =
                Files.list(field.home(2).resolve(".orrery/cluster/nodes/n2/state/store/partial"))) {
            return files.mapToLong(file -> file.toFile().length()).max().orElse(0);
        }
    }
}
