/** Files in chunks, by way of the message bus. */
@NullMarked
package org.orrery.transport.chunks.internal;

import org.jspecify.annotations.NullMarked;
