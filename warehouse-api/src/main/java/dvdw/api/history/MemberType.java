package dvdw.api.history;

import static dvdw.schema.etl.Tables.TYPE2_TEMPLATE;

import dvdw.model.Dimension;
import dvdw.star.RentalStar;
import java.util.List;
import java.util.stream.Stream;

/** A Type 2 dimension whose members' history can be listed. */
public enum MemberType {
    CUSTOMER,
    STAFF,
    COPY;

    /** The keys of {@link MemberVersion#attributes}, in order. */
    public List<String> listAttributeNames() {
        Dimension dimension = getDimension();
        return Stream.of(
                        dimension.type1(),
                        dimension.type2(),
                        List.of(TYPE2_TEMPLATE.IS_INFERRED, TYPE2_TEMPLATE.IS_DELETED))
                .flatMap(List::stream)
                .map(column -> column.getName())
                .toList();
    }

    Dimension getDimension() {
        return switch (this) {
            case CUSTOMER -> RentalStar.CUSTOMERS;
            case STAFF -> RentalStar.EMPLOYEES;
            case COPY -> RentalStar.COPIES;
        };
    }
}
