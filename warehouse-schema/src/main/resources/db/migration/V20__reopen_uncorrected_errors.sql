-- Schema version 15 also closed an entry when a later batch logged its row again or read a file of the same name.
-- This reopens the entries whose row is provably uncorrected, and anchors the entries that have no key.
do $$
declare
    source record;
begin
    create temporary table released_entry as
    select entry.*, extract.extract_id, extract.source_name, extract.digest, false as has_later_row
    from etl.error_entry as entry
    inner join etl.extract using (batch_id, table_name, place);

    for source in
        select table_name, attname as key
        from (select distinct table_name from released_entry) as logged
        inner join pg_attribute on attrelid = to_regclass(format('staging.%I', table_name)) and attnum = 1
    loop
        execute format($sql$
            update released_entry as entry
            set has_later_row = true
            where table_name = %1$L and has_complete_key
                and exists (select from staging.%1$I where %2$I = entry.row_key and etl_extract_id > entry.extract_id)
            $sql$, source.table_name, source.key);

        -- Unchanged rows were not staged, so any extract with the same content may supply the anchor.
        execute format($sql$
            update etl.error_log
            set anchor_key = anchor.key, anchor_offset = anchor.line_offset
            from (
                select distinct on (error_id) error_id, staged.%2$I as key, line_offset
                from released_entry as entry
                inner join etl.extract using (table_name, digest)
                cross join generate_series(-10, 10) as line_offset
                inner join staging.%1$I as staged
                    on (staged.etl_extract_id, staged.etl_line) = (extract.extract_id, entry.line - line_offset)
                where table_name = %1$L and not has_complete_key and staged.etl_state = 'present'
                order by error_id, line_offset < 0, abs(line_offset)
            ) as anchor
            where error_log.error_id = anchor.error_id
            $sql$, source.table_name, source.key);
    end loop;

    -- No read of the file since then can have held the correction: it was identical, or shared no row with staging.
    update etl.error_log
    set closed_batch_id = null
    from released_entry as entry
    where error_log.error_id = entry.error_id
        and entry.closed_batch_id > entry.batch_id
        and entry.digest is not null
        and not entry.has_later_row
        and entry.batch_id in (select batch_id from etl.batch where status = 'published')
        and not exists (
            select
            from etl.extract as later
            inner join etl.batch using (batch_id)
            inner join etl.table_load using (batch_id, table_name)
            where later.table_name = entry.table_name
                and later.extract_id > entry.extract_id
                and batch.status = 'published'
                and later.digest is distinct from entry.digest
                -- A file with no accepted row shares none with its corrected version either.
                and (table_load.rows_unchanged > 0 or (not entry.has_complete_key and error_log.anchor_key is null))
        );

    -- An entry that was closed because its fault was logged again is open if that successor is.
    with recursive reopened as (
        select error_id, batch_id, fault_id from etl.error_entry where closed_batch_id is null
        union
        select entry.error_id, entry.batch_id, entry.fault_id
        from reopened as successor
        inner join etl.error_entry as entry
            on (entry.fault_id, entry.closed_batch_id) = (successor.fault_id, successor.batch_id)
        where entry.batch_id < successor.batch_id
    )

    update etl.error_log
    set closed_batch_id = null
    where closed_batch_id is not null and error_id in (select error_id from reopened);

    drop table released_entry;
end;
$$;
