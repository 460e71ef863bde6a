/**
 * The adapter that offers a Slurm cluster as an annex, through Slurm's commands and a shared
 * folder.
 */
@NullMarked
package org.orrery.adapter.slurm.internal;

import org.jspecify.annotations.NullMarked;
