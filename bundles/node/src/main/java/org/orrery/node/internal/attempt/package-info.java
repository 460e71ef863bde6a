/** Sees attempts through: their folders, adapters, devices and checkpoints. */
@NullMarked
package org.orrery.node.internal.attempt;

import org.jspecify.annotations.NullMarked;
