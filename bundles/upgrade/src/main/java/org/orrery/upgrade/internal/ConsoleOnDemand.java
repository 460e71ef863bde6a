package org.orrery.upgrade.internal;

import java.util.EnumSet;
import org.apache.karaf.features.BootFinished;
import org.apache.karaf.features.FeaturesService;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.LoggerFactory;

/**
 * Installs the console once {@code bin/orrery-console} has left word that somebody wants it. A
 * worker boots without one, which saves a tenth of its memory.
 */
@Component(
        configurationPid = "org.orrery.console",
        configurationPolicy = ConfigurationPolicy.REQUIRE)
public final class ConsoleOnDemand {
    private static final String FEATURE = "orrery-console";

    @Activate
    public ConsoleOnDemand(@Reference BootFinished boot, @Reference FeaturesService features) {
        // Installing starts components, which must not wait for this one's activation.
        Thread thread = new Thread(() -> install(features), "orrery-console-install");
        thread.setDaemon(true);
        thread.start();
    }

    private static void install(FeaturesService features) {
        try {
            if (!features.isInstalled(features.getFeature(FEATURE))) {
                features.installFeature(
                        FEATURE, EnumSet.of(FeaturesService.Option.NoAutoRefreshBundles));
            }
        } catch (Exception e) {
            LoggerFactory.getLogger(ConsoleOnDemand.class)
                    .error("The console could not be installed", e);
        }
    }
}
