/** Clusters whose nodes are processes on this machine. */
@NullMarked
package org.orrery.commands.internal.local;

import org.jspecify.annotations.NullMarked;
