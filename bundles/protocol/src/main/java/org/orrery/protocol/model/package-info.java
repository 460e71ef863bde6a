/** What facts, messages and views are made of, besides the model that plug-ins see. */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.protocol.model;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
