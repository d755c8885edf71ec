-- A file that is read again only because its settings changed must not override later exports.
-- Deletes its landed rows whose keys those exports contained, and returns their count and amount.
with first_read as (
    select export_time, export_id, source_name from etl.export where export_id = {first_export_id}
),

discarded as (
    delete from {landing}
    where etl_extract_id = any({extract_ids}) and {leading_key} <@ (
        select range_agg(later.row_keys)
        from first_read
        inner join etl.export as later
            on (coalesce(later.export_time, '-infinity'), later.export_id)
                > (coalesce(first_read.export_time, '-infinity'), first_read.export_id)
        where later.table_name = {table_name}
            and later.batch_id < {batch_id}
            and later.source_name <> all({peer_sources})
            -- The dated files of one source are ordered by their names.
            and not ({is_dated} and later.source_name = first_read.source_name)
            and not exists (
                select
                from etl.extract
                inner join etl.extract as this_extract using (source_location, place)
                where extract.export_id = later.export_id and this_extract.extract_id = any({extract_ids})
            )
    )
    returning *
)

select count(*), coalesce(sum({amount}) filter (where etl_state = 'present'), 0) from discarded
