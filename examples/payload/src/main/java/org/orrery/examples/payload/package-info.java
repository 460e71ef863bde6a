/**
 * The sensors and programs of the example missions. They know Orrery only by its folders and
 * variables.
 */
@NullMarked
package org.orrery.examples.payload;

import org.jspecify.annotations.NullMarked;
