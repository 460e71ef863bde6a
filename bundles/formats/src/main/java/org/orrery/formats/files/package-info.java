/** Readers of the files that users write: jobs and networks, in YAML or JSON. */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.formats.files;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
