/** A node's HTTP port: the credential check, and the API that commands use. */
@NullMarked
package org.orrery.web.internal;

import org.jspecify.annotations.NullMarked;
