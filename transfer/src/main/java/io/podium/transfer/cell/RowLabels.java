package io.podium.transfer.cell;

import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The words that reports put in place of an id, on a row that is no video's. Each method takes a trimmed cell. */
public final class RowLabels {
    private static final int MAX_CHARACTERS = 40;

    private static final Set<String> ENGLISH_SUMS = labels("total,totals,total:,grand total,sum,subtotal");
    private static final Set<String> OTHER_SUMS =
            labels("totals:,grand total:,sum:,tổng,tổng cộng,tổng số,gesamt,insgesamt,"
                    + "summe,gesamtsumme,gesamtergebnis,totale,totale complessivo,totaal,eindtotaal,totalt,total general,"
                    + "total général,total geral,totales,totaux,toplam,genel toplam,jumlah,suma,razem,łącznie,celkem,összesen,"
                    + "yhteensä,i alt,итого,всего,усього,σύνολο,合計,総計,合计,总计,總計,합계,총계,รวม,ทั้งหมด,कुल,الإجمالي,المجموع");
    private static final Set<String> REMAINDERS =
            labels("other,others,all other,all others,khác,andere,sonstige,autres,"
                    + "otros,outros,altri,altro,overige,inne,pozostałe,lainnya,diğer,другие,прочие,その他,其他,기타");
    /** Google's {@code (not set)} and {@code (other)} keep their brackets in every language. */
    private static final Pattern BRACKETED = Pattern.compile("\\([\\p{L}\\p{M} '-]+\\)");

    private RowLabels() {}

    public static boolean isEnglishSum(String text) {
        return ENGLISH_SUMS.contains(folded(text));
    }

    public static boolean isSum(String text) {
        String label = folded(text);
        return ENGLISH_SUMS.contains(label) || OTHER_SUMS.contains(label);
    }

    /** What a report could not, or did not, list by name. Matomo has one for each folder: {@code /w/ - Others}. */
    public static boolean isRemainder(String text) {
        return isBracketed(text) || REMAINDERS.contains(folded(text)) || text.endsWith(" - Others");
    }

    public static boolean isBracketed(String text) {
        return text.startsWith("(")
                && text.length() <= MAX_CHARACTERS
                && BRACKETED.matcher(text).matches()
                && !CellText.isMissing(text);
    }

    /** As a spreadsheet names the sum of one video's rows: {@code pho Total}. */
    public static boolean isSubtotalOf(String id, String text) {
        return text.length() > id.length() + 1
                && text.startsWith(id)
                && text.charAt(id.length()) == ' '
                && isSum(text.substring(id.length() + 1));
    }

    static boolean isAny(String text) {
        return isSum(text) || isRemainder(text);
    }

    /** Empty for what is plainly no label, which spares most ids the work. */
    private static String folded(String text) {
        return text.isEmpty() || text.length() > MAX_CHARACTERS || Character.isDigit(text.charAt(text.length() - 1))
                ? ""
                : Normalizer.normalize(text, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }

    private static Set<String> labels(String labels) {
        return Set.of(labels.split(",", -1));
    }
}
