/** TensorFlow, set up to share a machine with more urgent work. */
@Export
@NullMarked
@Version("1.0.0")
package org.orrery.estimator.tensorflow;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
