/** What Orrery's own programs send each other: messages, job definitions and the API's JSON. */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.formats.wire;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
