package org.orrery.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.Test;

public class SealTest {
    private static final byte[] PAYLOAD = {1, 2, 3};

    @Test
    public void itOpensOnlyUnchangedOnItsTopicAndUnderItsKey() {
        Seal seal = new Seal(new byte[] {1});
        byte[] sealed = seal.close("map/n1", PAYLOAD);

        assertThat(seal.open("map/n1", sealed)).hasValue(PAYLOAD);
        assertThat(seal.open("map/n2", sealed)).isEmpty();
        assertThat(seal.open("map/n1", PAYLOAD)).isEmpty();
        assertThat(new Seal(new byte[] {2}).open("map/n1", sealed)).isEmpty();
        sealed[0]++;
        assertThat(seal.open("map/n1", sealed)).isEmpty();
    }

    @Test
    public void aVeilHidesItsPayloadAndLiftsOnlyWholeOnItsTopicUnderItsKey() {
        Veil veil = new Seal(new byte[] {1}).veil();
        byte[] payload = "a secret".getBytes(UTF_8);
        byte[] veiled = veil.draw("letter/a/b", payload);
        assertThat(new String(veiled, UTF_8)).doesNotContain("secret");
        assertThat(veil.lift("letter/a/b", veiled)).hasValue(payload);
        assertThat(veil.lift("letter/a/c", veiled)).isEmpty();
        assertThat(veil.lift("letter/a/b", Arrays.copyOf(veiled, veiled.length - 1))).isEmpty();
        assertThat(veil.lift("letter/a/b", new byte[1])).isEmpty();
        assertThat(new Seal(new byte[] {2}).veil().lift("letter/a/b", veiled)).isEmpty();
    }
}
