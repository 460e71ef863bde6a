/** The mapper: a state machine that turns jobs and reports into maps. */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.engine.mapper;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
