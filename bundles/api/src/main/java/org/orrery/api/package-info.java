/** What every kind of plug-in shares. */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.api;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
