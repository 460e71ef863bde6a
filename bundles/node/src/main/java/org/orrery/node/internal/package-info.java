/** The host that drives the engine with real threads, files and plug-ins. */
@NullMarked
package org.orrery.node.internal;

import org.jspecify.annotations.NullMarked;
