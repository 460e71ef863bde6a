package org.orrery.protocol.message;

/** What a broker says for a node whose connection has ended. It is a hint, and may be wrong. */
public record Will(String sender) implements Message {}
