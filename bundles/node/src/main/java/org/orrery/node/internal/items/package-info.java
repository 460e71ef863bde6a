/** Takes a mission's items in, and delivers its results. */
@NullMarked
package org.orrery.node.internal.items;

import org.jspecify.annotations.NullMarked;
