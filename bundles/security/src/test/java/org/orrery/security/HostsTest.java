package org.orrery.security;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.Test;

public class HostsTest {
    @Test
    public void eachWayToWriteAnAddressGivesOneForm() {
        Map.of(
                        "10.0.0.1", "10.0.0.1",
                        "drone-1.local", "drone-1.local",
                        "fd77:0:0:0:0:0:0:5", "[fd77::5]",
                        "[FD77::5]", "[fd77::5]",
                        "::1", "[::1]",
                        "fd00:1::", "[fd00:1::]",
                        "1:0:0:2:0:0:0:3", "[1:0:0:2::3]",
                        "1:0:2:3:4:5:6:7", "[1:0:2:3:4:5:6:7]",
                        "::ffff:10.0.0.1", "10.0.0.1")
                .forEach((typed, form) -> assertThat(Hosts.parse(typed)).as(typed).hasValue(form));
    }

    @Test
    public void whatNoOtherMachineCouldUseIsNoHost() {
        assertThat(
                        List.of(
                                "",
                                "10.0.0.1:7443",
                                "10.0.0.1/24",
                                "10.0.0.256",
                                "https://a",
                                "a b",
                                "me@a",
                                "fe80::1",
                                "::",
                                "0.0.0.0"))
                .allSatisfy(typed -> assertThat(Hosts.parse(typed)).as(typed).isEmpty());
    }
}
