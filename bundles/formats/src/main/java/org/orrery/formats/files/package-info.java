/**
 * What users' files have in common: units, mistakes and their words, and what they hold beyond the
 * model.
 */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.formats.files;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
