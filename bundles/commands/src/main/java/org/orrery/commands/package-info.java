/** The commands, for the command line and for Karaf's console alike. */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.commands;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
