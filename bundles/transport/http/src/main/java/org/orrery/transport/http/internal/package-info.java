/** The data transport: a servlet that serves blobs, and its client. */
@NullMarked
package org.orrery.transport.http.internal;

import org.jspecify.annotations.NullMarked;
