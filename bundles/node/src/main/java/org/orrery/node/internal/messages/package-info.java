/** Sends and receives messages and letters, and drops those that are not to be believed. */
@NullMarked
package org.orrery.node.internal.messages;

import org.jspecify.annotations.NullMarked;
