/**
 * A node's part in a rollout. The {@link org.orrery.upgrade.internal.Agent} decides what to try
 * next, and a {@link org.orrery.upgrade.internal.TrialRun} sees that through. All that they know is
 * in files, since an upgrade may replace this very bundle.
 */
@NullMarked
package org.orrery.upgrade.internal;

import org.jspecify.annotations.NullMarked;
