/** Binds plug-ins, and calls them so that none can take the node down. */
@NullMarked
package org.orrery.node.internal.guard;

import org.jspecify.annotations.NullMarked;
