/** From profiles and vitals to the questions that estimators are asked. */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.engine.estimate;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
