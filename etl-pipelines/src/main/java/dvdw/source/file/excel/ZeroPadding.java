package dvdw.source.file.excel;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The leading zeros that a number format displays before an integer, as in a postal code or a phone number. The
 * format's separators are left out, so that the result is still a number. See ECMA-376 Part 1, 18.8.31.
 */
record ZeroPadding(List<Section> sections) {
    static final ZeroPadding NONE = new ZeroPadding(List.of());

    /** Quoted text, a bracketed condition or colour, General, or a character with any escape, skip or fill prefix. */
    private static final Pattern TOKEN = Pattern.compile("\"[^\"]*+\"|\\[[^\\]]*+]|(?i:General)|[\\\\_*]?.");

    private static final Pattern CONDITION = Pattern.compile("\\[(<=|>=|<>|<|>|=)\\s*(-?\\d+(?:\\.\\d+)?)]");

    /** These make a section display a decimal, a percentage, an exponent or a fraction. */
    private static final String NON_INTEGER_SYMBOLS = ".%Ee/";

    /**
     * @param operator compares a number with {@code operand} to select this section; empty if it takes any number
     * @param prefix zeros that are literal text
     * @param placeholders the digit placeholders, of which only {@code 0} displays a zero
     */
    record Section(String operator, double operand, String prefix, String placeholders) {
        boolean appliesTo(long number) {
            return operator.isEmpty() || operator.contains(number < operand ? "<" : number > operand ? ">" : "=");
        }

        String padDigits(String digits) {
            StringBuilder padded = new StringBuilder(prefix);
            for (int index = 0; index < placeholders.length() - digits.length(); index++) {
                if (placeholders.charAt(index) == '0') {
                    padded.append('0');
                }
            }
            return padded.append(digits).toString();
        }
    }

    static ZeroPadding of(String formatCode) {
        List<String> tokens = TOKEN.matcher(formatCode + ";")
                .results()
                .map(MatchResult::group)
                .toList();
        List<Section> sections = new ArrayList<>();
        for (int end = tokens.indexOf(";"); end >= 0; end = tokens.indexOf(";")) {
            sections.add(parseSection(tokens.subList(0, end)));
            tokens = tokens.subList(end + 1, tokens.size());
        }
        boolean addsZeros =
                sections.stream().anyMatch(section -> section.padDigits("1").length() > 1);
        return addsZeros ? new ZeroPadding(sections) : NONE;
    }

    private static Section parseSection(List<String> tokens) {
        String operator = "";
        double operand = 0;
        StringBuilder literalPrefix = new StringBuilder();
        StringBuilder placeholders = new StringBuilder();
        boolean isInteger = true;
        for (String token : tokens) {
            Matcher condition = CONDITION.matcher(token);
            if (condition.matches()) {
                operator = condition.group(1);
                operand = Double.parseDouble(condition.group(2));
            } else if (token.matches("[0#?]")) {
                placeholders.append(token);
            } else if (token.equalsIgnoreCase("General")) {
                placeholders.append('#');
            } else if (token.length() == 1 && NON_INTEGER_SYMBOLS.contains(token)) {
                isInteger = false;
            } else if (placeholders.isEmpty() && token.matches("[\"\\\\1-9].*")) {
                literalPrefix.append(token.replaceAll("\\D", ""));
            }
        }
        // A literal prefix with other digits would change the number.
        String prefix = literalPrefix.toString().matches("0+") ? literalPrefix.toString() : "";
        return isInteger && !placeholders.isEmpty()
                ? new Section(operator, operand, prefix, placeholders.toString())
                : new Section(operator, operand, "", "");
    }

    String formatInteger(long number) {
        String digits = Long.toString(number);
        for (int index = 0; index < sections.size() && number >= 0; index++) {
            if (sections.get(index).appliesTo(number)) {
                return sections.get(index).padDigits(digits);
            }
        }
        return digits;
    }
}
