package org.orrery.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.orrery.formats.wire.Json;

/**
 * The authority's word on who leads a cluster and who is shut out. Anyone may pass it on, and the
 * newest wins. Signed, it is a line of JSON and a line with the signature.
 *
 * @param linkProfile the name of the timings that nodes start with
 * @param candidates the nodes that can be the mapper, best first
 * @param broker the URL of an external one, or null if each candidate runs its own
 * @param revoked the serials of credentials that no longer count
 * @param barred the names of the nodes that have no other
 */
public record Roll(
        int format,
        int version,
        String linkProfile,
        List<Candidate> candidates,
        @Nullable String broker,
        List<Long> revoked,
        List<String> barred) {
    /** The algorithm of all that the authority signs. */
    public static final String SIGNATURE = "SHA256withECDSA";

    private static final int FORMAT = 1;

    public Roll {
        Json.requireFormat(format, FORMAT);
        candidates = List.copyOf(candidates);
        revoked = List.copyOf(revoked);
        barred = List.copyOf(barred);
    }

    /** That of a new cluster. */
    public static Roll first(String linkProfile) {
        return new Roll(FORMAT, 0, linkProfile, List.of(), null, List.of(), List.of());
    }

    /** Reads a signed roll from a member's own folder, where it was checked on arrival. */
    public static Roll read(String signed) throws IOException {
        return Json.readVersioned(
                "the cluster's roll",
                signed.lines().findFirst().orElse("").getBytes(UTF_8),
                FORMAT,
                Roll.class);
    }

    /** Reads a signed roll from elsewhere. */
    static Roll verify(String signed, PublicKey authority) throws IOException {
        List<String> lines = signed.lines().limit(3).toList();
        try {
            Signature check = Signature.getInstance(SIGNATURE);
            check.initVerify(authority);
            if (lines.size() == 2) {
                check.update(lines.get(0).getBytes(UTF_8));
                if (check.verify(Base64.getDecoder().decode(lines.get(1)))) {
                    return read(signed);
                }
            }
            throw new GeneralSecurityException("the signature does not fit");
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new IOException("this cluster's authority has not signed that roll", e);
        }
    }

    /** This roll, signed. */
    public String sign(PrivateKey authority) throws GeneralSecurityException {
        byte[] json = Json.bytes(this);
        Signature signature = Signature.getInstance(SIGNATURE);
        signature.initSign(authority);
        signature.update(json);
        return new String(json, UTF_8)
                + "\n"
                + Base64.getEncoder().encodeToString(signature.sign())
                + "\n";
    }

    /** The names of the candidates, best first. */
    public List<String> candidateNames() {
        return candidates.stream().map(Candidate::name).toList();
    }

    /** The candidate of this name. */
    public Optional<Candidate> candidate(String name) {
        return candidates.stream().filter(each -> each.name().equals(name)).findAny();
    }

    /** The version that follows this one. */
    public Roll next() {
        return new Roll(format, version + 1, linkProfile, candidates, broker, revoked, barred);
    }

    /** This roll with other candidates. */
    public Roll withCandidates(List<Candidate> others) {
        return new Roll(format, version, linkProfile, others, broker, revoked, barred);
    }

    /** This roll with another link profile, and another external broker or none. */
    public Roll withLinks(String profile, @Nullable String brokerUrl) {
        return new Roll(format, version, profile, candidates, brokerUrl, revoked, barred);
    }

    /** This roll with others shut out. */
    public Roll without(List<Long> serials, List<String> names) {
        return new Roll(
                format,
                version,
                linkProfile,
                candidates.stream().filter(each -> !names.contains(each.name())).toList(),
                broker,
                serials,
                names);
    }

    /**
     * Where a candidate is first looked for.
     *
     * @param hosts names or addresses; an IPv6 address is in brackets
     */
    public record Candidate(String name, List<String> hosts, int port, int brokerPort) {
        public Candidate {
            hosts = List.copyOf(hosts);
        }
    }
}
