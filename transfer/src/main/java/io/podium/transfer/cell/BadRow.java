package io.podium.transfer.cell;

/** Why one row cannot be loaded. It has no stack trace, since a file may hold millions. */
public final class BadRow extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int MAX_QUOTED_CHARACTERS = 60;

    private final String rule;

    /** @param rule the same words for every row that breaks it, so that such rows can be counted together */
    public BadRow(String rule, String value) {
        super(value.isEmpty() ? rule : rule + ": " + quote(value), null, false, false);
        this.rule = rule;
    }

    public String rule() {
        return rule;
    }

    public static String quote(String value) {
        return '"'
                + (value.length() > MAX_QUOTED_CHARACTERS ? value.substring(0, MAX_QUOTED_CHARACTERS) + "..." : value)
                + '"';
    }
}
