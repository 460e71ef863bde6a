/** Whom commands run for. */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.commands.caller;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
