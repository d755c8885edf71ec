package dvdw.api.history;

/** The member types that have a first and a last name. */
public enum PersonType {
    CUSTOMER(MemberType.CUSTOMER),
    EMPLOYEE(MemberType.STAFF);

    private final MemberType memberType;

    PersonType(MemberType memberType) {
        this.memberType = memberType;
    }

    MemberType getMemberType() {
        return memberType;
    }
}
