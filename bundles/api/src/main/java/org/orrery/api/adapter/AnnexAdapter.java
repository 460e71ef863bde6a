package org.orrery.api.adapter;

import org.orrery.api.model.Resources;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Runs attempts somewhere else, behind a queue. Its node offers that as an annex, beside its own
 * slots. Register it as this type alone.
 *
 * <p>The host lays an attempt out in its own folder, and has it in the journal before {@link
 * #start}. The adapter takes the files to where the program runs, tells its listener when that is
 * {@linkplain Listener#queued queued} and {@linkplain Listener#running running}, and brings back
 * {@code out/}, the logs and the events before it tells of the end. Gangs, replicas and bitstreams
 * never go to an annex, and it gets counts of devices but no addresses.
 *
 * <p>To have {@code down} stop what a dead node has left, list it in {@code META-INF/services}.
 * Such an instance has no settings, and only its {@link #stop} is called.
 */
@ConsumerType
public interface AnnexAdapter extends Adapter {
    /** The annex as it was last seen. It is asked each second, so it should answer at once. */
    Annex annex();

    @Override
    default Resources resources() {
        return annex().capacity();
    }
}
