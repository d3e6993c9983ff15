package io.podium.core.list;

/** The counter's answer to a reader who wants a filtered list. */
public sealed interface ListReply {

    /** The list's latest version. */
    record Ready(TopKList list) implements ListReply {}

    /** The list is being made. Ask again. */
    record Starting() implements ListReply {}

    /** Making it would pass a limit, which the reason names. */
    record Refused(String reason) implements ListReply {}
}
