package org.orrery.transport.chunks.internal;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Optional;
import org.orrery.api.PluginName;
import org.orrery.api.host.Blobs;
import org.orrery.api.host.Identity;
import org.orrery.api.host.Mail;
import org.orrery.api.model.Digest;
import org.orrery.api.transport.DataTransport;
import org.orrery.api.transport.Peer;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.propertytypes.ServiceRanking;
import org.osgi.service.metatype.annotations.Designate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries blobs in chunks as {@link Mail}, for nodes that reach a broker and not each other. It is
 * slower than a connection of its own would be, so it ranks below any such transport.
 */
@Component(immediate = true, configurationPid = "org.orrery.transport.chunks")
@Designate(ocd = ChunkSettings.class)
@PluginName(ChunkTransport.NAME)
@ServiceRanking(-100)
public final class ChunkTransport implements DataTransport {
    static final String NAME = "chunks";

    private static final Logger LOG = LoggerFactory.getLogger(ChunkTransport.class);

    /** After this long with no letter, no transfer is waited for any more. */
    private static final Duration IDLE = Duration.ofMinutes(1);

    private final String node;
    private final Mail.Box box;
    private final Reader reader;
    private final Window window = new Window();
    private final Thread clerk = new Thread(this::attend, "orrery-chunks");
    private volatile ChunkSettings settings;

    @Activate
    public ChunkTransport(
            @Reference Identity identity,
            @Reference Mail mail,
            @Reference Blobs blobs,
            ChunkSettings settings) {
        this(identity.node(), mail, blobs, settings);
    }

    ChunkTransport(String node, Mail mail, Blobs blobs, ChunkSettings settings) {
        this.node = node;
        this.settings = settings;
        box = mail.open(NAME);
        reader = new Reader(blobs);
        clerk.setDaemon(true);
        clerk.start();
    }

    @Modified
    public void configure(ChunkSettings changed) {
        settings = changed;
    }

    @Deactivate
    public void close() {
        box.close();
        clerk.interrupt();
    }

    @Override
    public void fetch(Peer peer, Digest digest, long offset, OutputStream sink) throws IOException {
        fetchThrough(peer, peer.node(), digest, offset, sink);
    }

    /** Two workers that use different brokers both share one with each candidate. */
    @Override
    public void fetchThrough(
            Peer third, String holder, Digest digest, long offset, OutputStream sink)
            throws IOException {
        try {
            new Download(
                            window,
                            settings,
                            holder,
                            digest,
                            (ticket, request) ->
                                    box.send(
                                            third.node(),
                                            new Note(node, holder, ticket, request).text()))
                    .copy(offset, sink);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the transfer of " + digest + " was given up");
        }
    }

    private void attend() {
        try (reader) {
            while (true) {
                box.take(IDLE).ifPresentOrElse(this::read, reader::close);
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private void read(Mail.Letter letter) {
        try {
            Optional<Note> note = Note.of(letter.text());
            if (note.isPresent()) {
                heed(note.get(), letter);
            }
        } catch (IOException | IllegalArgumentException e) {
            LOG.debug("A letter from {} goes unanswered: {}", letter.sender(), e.getMessage());
        }
    }

    private void heed(Note note, Mail.Letter letter) throws IOException {
        if (!note.to().equals(node)) {
            // Only once, so that none can go round in circles.
            if (note.from().equals(letter.sender())) {
                box.send(note.to(), letter.text());
            }
        } else if (note.body() instanceof Note.Request request) {
            box.send(letter.sender(), note.answer(reader.read(note.from(), request)).text());
        } else {
            window.answer(note.ticket(), (Note.Answer) note.body());
        }
    }
}
