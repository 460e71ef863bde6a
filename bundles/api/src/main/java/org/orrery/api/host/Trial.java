package org.orrery.api.host;

import org.osgi.annotation.versioning.ProviderType;

/**
 * Says whether the node may yet go back to the bundles that it had before an upgrade. Until it no
 * longer may, a bundle must store nothing that its previous version could not read.
 */
@ProviderType
public interface Trial {
    /** It is true from before an upgrade changes anything until the whole rollout has ended. */
    boolean isUnderWay();
}
