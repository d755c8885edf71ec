package dvdw.source.parse;

import java.util.Arrays;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Recognizes the text that a spreadsheet writes for a cell whose value it could not compute or display. */
public final class ErrorCells {
    /** What the workbook readers return for a formula that was never calculated, which is not an empty cell. */
    public static final String NO_SAVED_VALUE = "#FORMULA WITH NO SAVED VALUE";

    /** A workbook stores the English names, and a CSV file those of the UI language. One language per line. */
    private static final Set<String> ERROR_NAMES =
            Arrays.stream("""
            #NULL! #DIV/0! #VALUE! #REF! #NAME? #NUM! #N/A #GETTING_DATA #SPILL! #CALC! #FIELD! #BLOCKED!
            #CONNECT! #BUSY! #UNKNOWN! #EXTERNAL! #PYTHON! #TIMEOUT! #ERROR!
            #WERT! #BEZUG! #ZAHL! #NV #ÜBERLAUF! #KALK! #FELD!
            #NUL! #VALEUR! #NOM? #NOMBRE! #EPARS! #PROPAGATION!
            #¡NULO! #¡DIV/0! #¡VALOR! #¡REF! #¿NOMBRE? #¡NUM! #N/D #¡DESBORDAMIENTO!
            #NULLO! #VALORE! #RIF! #NOME? #ESPANSIONE!
            #NULO! #VALOR! #NÚM! #DESPEJAR!
            #LEEG! #DEEL/0! #DELING.DOOR.0! #WAARDE! #VERW! #NAAM? #GETAL! #N/B #OVERLOOP!
            #ZERO! #DZIEL/0! #ARG! #ADR! #NAZWA? #LICZBA! #N/D!
            #SKÄRNING! #DIVISION/0! #VÄRDEFEL! #REFERENS! #NAMN? #OGILTIGT! #SAKNAS!
            #VÆRDI! #REFERENCE! #NAVN? #I/T #VERDI!
            #TYHJÄ! #JAKO/0! #ARVO! #VIITTAUS! #NIMI? #LUKU! #PUUTTUU!
            #BOŞ! #SAYI/0! #DEĞER! #BAŞV! #AD? #SAYI! #YOK
            #ПУСТО! #ДЕЛ/0! #ЗНАЧ! #ССЫЛКА! #ИМЯ? #ЧИСЛО! #Н/Д
            #DĚLENÍ_NULOU! #HODNOTA! #ODKAZ! #NÁZEV? #ČÍSLO! #NENÍ_K_DISPOZICI
            #NEPLATNÝ! #DELENIENULOU! #NÁZOV? #NEDOSTUPNÝ
            #NULLA! #ZÉRÓOSZTÓ! #ÉRTÉK! #HIV! #NÉV? #SZÁM! #HIÁNYZIK
            #ΚΕΝΟ! #ΔΙΑΙΡ./0! #ΤΙΜΗ! #ΑΝΑΦ! #ΟΝΟΜΑ? #ΑΡΙΘ! #Δ/Υ
            #VALOARE! #NUME?
            #DIJ/0! #VRIJEDNOST! #NAZIV? #BROJ!
            #NIČ! #DEL/0! #VREDN! #SKLIC! #IME? #ŠTEV! #N/V
            """.split("\\s+")).collect(Collectors.toUnmodifiableSet());

    /** A value that did not fit its cell, or one of LibreOffice's numbered errors. */
    private static final Pattern UNNAMED_ERROR = Pattern.compile("#{4,}|Err:5\\d\\d");

    private ErrorCells() {}

    /** Whether the whole text, apart from surrounding whitespace, is an error value. */
    public static boolean isError(String text) {
        String value = text.trim();
        return (value.startsWith("#") || value.startsWith("Err:"))
                && (ERROR_NAMES.contains(value)
                        || value.equals(NO_SAVED_VALUE)
                        || UNNAMED_ERROR.matcher(value).matches());
    }
}
