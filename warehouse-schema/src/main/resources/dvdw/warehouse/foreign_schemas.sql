-- Schemas that have one of dvdw's four names but that dvdw did not create: the database has no migration history,
-- and they contain objects or belong to another role. One row, listing them all; null if there are none.
select string_agg(candidate.nspname, ', ' order by candidate.nspname)
from pg_namespace as candidate
where candidate.nspname in ('staging', 'etl', 'dw', 'analytics')
    and not exists (
        select from pg_class
        where relnamespace = to_regnamespace('etl') and relname = 'dvdw_schema_history'
    )
    and (
        pg_get_userbyid(candidate.nspowner) <> current_user
        or exists (
            select from pg_depend
            where refclassid = 'pg_namespace'::regclass and refobjid = candidate.oid
        )
    )
