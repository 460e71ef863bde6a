package org.orrery.itests;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;

/** One job, and one {@code wait}, through each loss of real processes. */
public class FaultsIT {
    @Rule public final User user = new User();

    @Test
    @Category(Heavy.class)
    public void aJobKeepsOneLineageWhateverIsLost() throws Exception {
        user.json("up", "--slots", "2");
        Relay relay = new Relay(user, 5, "[n2, n3]");

        Relay.Start killed = relay.awaitGated(1);
        user.kill(killed.node());
        relay.awaitGated(1, killed.node());
        assertThat(user.node(killed.node()).get("state").asText()).isEqualTo("lost");
        assertThat(user.call("drain", killed.node()).expect(1).err()).contains("is lost");
        relay.open(1);
        user.json("up");

        Relay.Start frozen = relay.awaitGated(2);
        user.signalNode("STOP", frozen.node());
        try {
            relay.awaitGated(2, frozen.node());
            // Both attempts succeed, and only one may count.
            relay.open(2);
            relay.awaitGated(3, frozen.node());
        } finally {
            user.signalNode("CONT", frozen.node());
        }
        Checkout.await("it is back", () -> user.node(frozen.node()).get("joined").asBoolean());

        user.kill(user.json("status").get("mapper").asText());
        relay.open(3);
        Relay.Start orphan = relay.awaitGated(4);
        String heir = user.json("status").get("mapper").asText();
        user.json("up");

        user.signalNode("STOP", heir);
        try {
            Checkout.await(
                    "another takes over",
                    () -> !user.json("status").get("mapper").asText().equals(heir));
            relay.open(4);
            relay.awaitGated(5, heir);
        } finally {
            user.signalNode("CONT", heir);
        }
        Checkout.await("it is back", () -> user.node(heir).get("joined").asBoolean());
        Checkout.await("the stage is over", () -> !User.isAlive(orphan.pid()));

        int finished = relay.starts("join4").size();
        user.kill("n1", "n2", "n3");
        user.json("up");
        relay.open(5);
        relay.finish();
        assertThat(relay.starts("join4")).hasSize(finished);

        user.json("down");
        user.json("up", "--nodes", "2");
        user.json("wait", relay.id(), "--out", "again");
        assertThat(user.read("again/join5/tokens")).isEqualTo(user.read("relay/join5/tokens"));
        assertThat(user.json("status").get("nodes")).hasSize(2);
    }
}
