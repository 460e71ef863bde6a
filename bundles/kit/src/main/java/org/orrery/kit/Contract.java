package org.orrery.kit;

import static org.junit.Assert.assertTrue;

import java.time.Duration;
import org.junit.Rule;
import org.junit.rules.TemporaryFolder;
import org.junit.rules.Timeout;
import org.orrery.api.PluginName;
import org.orrery.api.model.Names;

/** What all contracts share. */
public abstract class Contract {
    /** Only a test that is failing waits this long. */
    protected static final Duration PATIENCE = Duration.ofMinutes(2);

    /** Folders that last as long as one test. */
    @Rule public final TemporaryFolder folders = new TemporaryFolder();

    /** A plug-in that hangs fails its test, and does not hold up the build. */
    @Rule public final Timeout limit = Timeout.seconds(2 * PATIENCE.toSeconds());

    Contract() {}

    static void assertNamed(Object plugin) {
        PluginName name = plugin.getClass().getAnnotation(PluginName.class);
        assertTrue(
                plugin.getClass().getName() + " needs a @PluginName: " + Names.RULE,
                name != null && Names.isValid(name.value()));
    }
}
