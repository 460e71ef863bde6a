/**
 * The mapper: a state machine that turns jobs and reports into maps.
 *
 * <p>Its classes share mutable state, and so a package, but form layers. Each uses only those
 * before it:
 *
 * <ol>
 *   <li>who is there and what they hold: {@code Membership}, {@code Attendee}, {@code Stock};
 *   <li>where each task stands: {@code Ledger}, {@code JobRun}, {@code TaskRun}, {@code Lease},
 *       {@code Review};
 *   <li>taking jobs on and keeping their files safe: {@code Docket}, {@code Intake}, {@code
 *       Keeper};
 *   <li>the plan: {@code Planner}, {@code Snapshots}, {@code Window};
 *   <li>what goes out: {@code MapWriter}, {@code Closer}, {@code Views}, and {@code Mapper}, which
 *       steps them all.
 * </ol>
 */
@Export
@Version("1.0.0")
@NullMarked
package org.orrery.engine.mapper;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
