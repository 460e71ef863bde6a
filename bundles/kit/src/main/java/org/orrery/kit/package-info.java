/** Contract tests for JUnit 4: a plug-in's own test extends the one for its extension point. */
@NullMarked
package org.orrery.kit;

import org.jspecify.annotations.NullMarked;
