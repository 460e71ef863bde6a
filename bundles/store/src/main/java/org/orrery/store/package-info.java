/**
 * Files kept by digest. A <em>blob</em> is the bytes of one file. A <em>tree</em> is a folder: a
 * manifest, itself a blob, that names the blob at each path.
 *
 * <p>The messages of the exceptions thrown here are fit to show to a user.
 */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.store;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
