package dvdw.source.jdbc;

/** A column of a source table as the server's catalog lists it, and whether the user may select it. */
record CatalogColumn(String name, String typeName, boolean isGranted) {}
