/** The client of a node's HTTP API. */
@NullMarked
package org.orrery.commands.internal.client;

import org.jspecify.annotations.NullMarked;
