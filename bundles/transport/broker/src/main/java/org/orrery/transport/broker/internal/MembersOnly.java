package org.orrery.transport.broker.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.moquette.broker.security.IAuthenticator;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;
import org.orrery.api.host.Identity;

/** Admits the cluster's own login and no other. A cluster without one admits nobody. */
final class MembersOnly implements IAuthenticator {
    private final Identity identity;

    MembersOnly(Identity identity) {
        this.identity = identity;
    }

    @Override
    public boolean checkValid(String clientId, @Nullable String user, byte @Nullable [] password) {
        Identity.Login login = identity.brokerLogin();
        return login != null
                && login.user().equals(user)
                && MessageDigest.isEqual(password, login.password().getBytes(UTF_8));
    }
}
