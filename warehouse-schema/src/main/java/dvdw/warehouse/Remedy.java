package dvdw.warehouse;

import java.util.Optional;

/**
 * A way to resolve a {@link Failure} by setting a parameter.
 *
 * @param action an imperative sentence without its period, in the terms of no particular front end
 * @param value the value to set; empty where the user chooses it, or the parameter is a switch
 */
public record Remedy(String action, Parameter parameter, Optional<String> value) {
    /** The action as a sentence, with the front end's syntax for the parameter in parentheses. */
    public String format(Optional<String> syntax) {
        return action + syntax.map(text -> " (" + text + ")").orElse("") + ".";
    }
}
