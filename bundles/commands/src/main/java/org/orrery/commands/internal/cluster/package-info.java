/** The commands that make, tend and upgrade a cluster. */
@NullMarked
package org.orrery.commands.internal.cluster;

import org.jspecify.annotations.NullMarked;
