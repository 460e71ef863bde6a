/** Makes each command about a cluster a Karaf console command too. */
@NullMarked
package org.orrery.console.internal;

import org.jspecify.annotations.NullMarked;
