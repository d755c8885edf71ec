-- Schema version 15 recorded no exports. Each table of each published batch becomes one.
do $$
declare
    log record;
begin
    for log in
        select substr(relname, length('superseded_') + 1) as name, attname as key_column
        from pg_class
        inner join pg_attribute on attrelid = pg_class.oid and attnum = 1
        where relnamespace = 'etl'::regnamespace and relkind = 'r' and relname like 'superseded\_%'
    loop
        execute format($exports$
            insert into etl.export
            select
                max(extract_id), batch_id, max(source_name), table_name, as_of, false, null, false, false,
                case when bool_or(source_types is not null) then '{(,)}'::int8multirange else (
                    select coalesce(range_agg(block), '{}')
                    from (
                        select range_agg(etl.key_range(%1$I)) as block
                        from staging.%2$I
                        where etl_batch_id = batch_id
                        group by %1$I >> 16
                    ) as blocks
                ) end
            from etl.extract
            inner join etl.batch using (batch_id)
            where table_name = %2$L and status = 'published'
            group by batch_id, table_name, as_of
            $exports$, log.key_column, log.name);
    end loop;
end;
$$;

update etl.extract
set export_id = export.export_id
from etl.export
where (export.batch_id, export.table_name) = (extract.batch_id, extract.table_name);

-- An as-of that equals no event time was stated by the user.
update etl.export
set is_time_stated = true
where export_time in (
    select export_time from etl.export
    except
    select event_time
    from (
        select unnest(array[rental_date, return_date]) from staging.rental
        union all
        select payment_date from staging.payment
    ) as event (event_time)
    where event_time in (select export_time from etl.export)
);

update etl.batch
set newest_event = (select max(as_of) from etl.batch as earlier where batch_id <= batch.batch_id and status = 'published')
where status = 'published';
