package org.orrery.security;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.orrery.api.host.Badge;

/**
 * All that the authority hands to one member, and the files that it keeps them in.
 *
 * @param authority its certificate
 * @param credential the member's certificate, and then its key
 * @param roll signed
 * @param keys by their purpose. Nodes have {@link #MESSAGES}, and candidates {@link #WARRANTS} too
 */
public record Papers(String authority, String credential, String roll, Map<String, String> keys) {
    /** The purpose of the key that seals messages. */
    public static final String MESSAGES = "messages";

    /** The purpose of the key by which one mapper knows the records that another has made. */
    public static final String WARRANTS = "warrants";

    /** The file of the authority's certificate. */
    public static final String AUTHORITY = "authority.pem";

    /** The file of the member's certificate and key. */
    public static final String CREDENTIAL = "credential.pem";

    /** The file of the roll. */
    public static final String ROLL = "roll";

    public Papers {
        requireNonNull(authority, "authority");
        requireNonNull(credential, "credential");
        requireNonNull(roll, "roll");
        keys = Map.copyOf(keys);
    }

    /** Whether a folder holds any. */
    public static boolean areIn(Path folder) {
        return Files.exists(folder.resolve(CREDENTIAL));
    }

    /** Reads those of a folder. */
    public static Papers read(Path folder) throws IOException {
        Map<String, String> keys = new HashMap<>();
        for (String purpose : List.of(MESSAGES, WARRANTS)) {
            if (Files.exists(keyFile(folder, purpose))) {
                keys.put(purpose, Files.readString(keyFile(folder, purpose)).strip());
            }
        }
        return new Papers(
                Files.readString(folder.resolve(AUTHORITY)),
                Files.readString(folder.resolve(CREDENTIAL)),
                Files.readString(folder.resolve(ROLL)),
                keys);
    }

    /** Puts these in place of any in a folder. */
    public void writeTo(Path folder) throws IOException {
        PrivateFiles.folder(folder);
        PrivateFiles.write(folder.resolve(AUTHORITY), authority);
        PrivateFiles.write(folder.resolve(ROLL), roll);
        for (String purpose : List.of(MESSAGES, WARRANTS)) {
            String key = keys.get(purpose);
            if (key == null) {
                Files.deleteIfExists(keyFile(folder, purpose));
            } else {
                PrivateFiles.write(keyFile(folder, purpose), key + "\n");
            }
        }
        // Last, since it marks the rest as there.
        PrivateFiles.write(folder.resolve(CREDENTIAL), credential);
    }

    /**
     * Says whose they are, once it is sure that they are whole and belong together.
     *
     * @throws IOException with a message that holds nothing of them
     */
    public Badge verify() throws IOException {
        try {
            PublicKey signer = Pem.certificate(authority).getPublicKey();
            X509Certificate own = Pem.certificate(credential);
            own.verify(signer);
            Signature proof = Signature.getInstance(Roll.SIGNATURE);
            proof.initSign(Pem.key(credential));
            byte[] signed = proof.sign();
            proof.initVerify(own.getPublicKey());
            if (!proof.verify(signed)) {
                throw new GeneralSecurityException("the key is another certificate's");
            }
            Roll.verify(roll, signer);
            return Subjects.badge(own).orElseThrow(GeneralSecurityException::new);
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new IOException("its certificates or its key are damaged", e);
        }
    }

    @Override
    public String toString() {
        return "a member's papers";
    }

    private static Path keyFile(Path folder, String purpose) {
        return folder.resolve(purpose + ".key");
    }
}
