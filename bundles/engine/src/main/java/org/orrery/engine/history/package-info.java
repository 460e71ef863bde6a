/** Sets of facts, and how one is copied to another over a link that loses messages. */
@NullMarked
@Export
@Version("1.0.0")
package org.orrery.engine.history;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
