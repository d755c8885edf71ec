-- PostgreSQL runs this query in parallel for a create table, but not for an insert.
create temporary table {expected} on commit drop as
select
    {columns: *}
from ({fact_query}) as fact
where {is_affected};
