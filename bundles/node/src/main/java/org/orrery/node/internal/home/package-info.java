/** What all parts of a node share: its credential, settings, folder and event loop. */
@NullMarked
package org.orrery.node.internal.home;

import org.jspecify.annotations.NullMarked;
