/** Jobs, nodes and files: the immutable model. */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.api.model;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
