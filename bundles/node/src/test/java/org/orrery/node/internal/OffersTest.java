package org.orrery.node.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.util.Map;
import org.junit.Test;
import org.orrery.node.internal.home.NodeSettings;

public class OffersTest {
    @Test
    public void anAddressThatIsNoneIsLeftOutAndNamed() {
        NodeSettings settings =
                settings(
                        Map.of(
                                "addresses",
                                "10.0.0.1:7443, box, fd00::1",
                                "findsAddresses",
                                false,
                                "port",
                                7443));

        assertThat(Offers.urls(settings))
                .containsExactly("https://box:7443", "https://[fd00::1]:7443");
        assertThat(Offers.notices(settings)).singleElement().asString().contains("'10.0.0.1:7443'");
    }

    private static NodeSettings settings(Map<String, Object> values) {
        return (NodeSettings)
                Proxy.newProxyInstance(
                        NodeSettings.class.getClassLoader(),
                        new Class<?>[] {NodeSettings.class},
                        (proxy, method, arguments) -> values.get(method.getName()));
    }
}
