package org.orrery.security;

import static org.assertj.core.api.Assertions.assertThat;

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
}
