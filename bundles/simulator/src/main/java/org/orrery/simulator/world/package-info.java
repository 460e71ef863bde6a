/** Nodes, links, disks and programs in virtual time, around the engine that ships. */
@NullMarked
package org.orrery.simulator.world;

import org.jspecify.annotations.NullMarked;
