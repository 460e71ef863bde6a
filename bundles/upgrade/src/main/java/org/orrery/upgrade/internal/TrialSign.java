package org.orrery.upgrade.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import org.orrery.api.host.Trial;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/**
 * Tells other bundles of a trial. It needs no service, so it is there before any of them starts.
 */
@Component
public final class TrialSign implements Trial {
    private final Path trial;

    @Activate
    public TrialSign(BundleContext context) {
        trial = Archive.trialOf(Path.of(context.getProperty("karaf.base")));
    }

    @Override
    public boolean isUnderWay() {
        return Files.exists(trial);
    }
}
