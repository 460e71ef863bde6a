/** The extension point for things that run tasks. */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.api.adapter;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
