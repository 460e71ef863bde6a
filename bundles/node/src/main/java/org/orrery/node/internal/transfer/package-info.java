/** Brings files from other nodes, and times the links. */
@NullMarked
package org.orrery.node.internal.transfer;

import org.jspecify.annotations.NullMarked;
