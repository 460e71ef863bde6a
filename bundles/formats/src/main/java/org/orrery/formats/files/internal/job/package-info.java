/** From the tree of a job file to the model. */
@NullMarked
package org.orrery.formats.files.internal.job;

import org.jspecify.annotations.NullMarked;
