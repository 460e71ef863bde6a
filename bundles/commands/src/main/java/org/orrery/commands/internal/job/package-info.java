/** The commands about jobs and missions on a cluster. */
@NullMarked
package org.orrery.commands.internal.job;

import org.jspecify.annotations.NullMarked;
