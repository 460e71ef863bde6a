/** What the dashboard and reports draw of a job, and the pages that draw it. */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.dashboard;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
