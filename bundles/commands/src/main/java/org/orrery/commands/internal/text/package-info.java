/** Clusters, jobs, missions and rollouts, for people to read. */
@NullMarked
package org.orrery.commands.internal.text;

import org.jspecify.annotations.NullMarked;
