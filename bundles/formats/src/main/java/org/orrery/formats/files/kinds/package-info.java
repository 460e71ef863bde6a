/** Each kind of file that users write, read and found valid. */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.formats.files.kinds;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
