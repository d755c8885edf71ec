-- Declared sources that supply the same table are peers. Each one's changes and deletions are detected separately.
create table etl.shared_table (
    table_name text,
    source_name text,
    primary key (table_name, source_name)
);
comment on table etl.shared_table is 'One row per table and source that was declared together with another source of that table. It outlives the declaration.';
comment on column etl.shared_table.table_name is 'The staging table.';
comment on column etl.shared_table.source_name is 'The source.';

create table etl.shared_row (
    table_name text,
    row_key bigint[],
    source_name text,
    sent_row jsonb not null,
    dropped_at timestamptz,
    primary key (table_name, row_key, source_name)
);
comment on table etl.shared_row is 'One row per source and key that several sources have sent. Any other key belongs to the source of its latest change.';
comment on column etl.shared_row.table_name is 'The staging table.';
comment on column etl.shared_row.row_key is 'The values of the key columns.';
comment on column etl.shared_row.source_name is 'The source.';
comment on column etl.shared_row.sent_row is 'The row as this source last sent it, in the columns of the staging table.';
comment on column etl.shared_row.dropped_at is 'When this source deleted the row; null while it has the row.';

alter table etl.table_load add column changed_sources text[];
comment on column etl.table_load.changed_sources is 'The sources that loaded or deleted a row. Null for a batch that predates this column, which had one source per table.';

create function etl.are_peers(shared_table_name text, source text, other_source text) returns boolean
language sql stable
return (
    select count(*) = 2
    from etl.shared_table
    where table_name = shared_table_name and source_name in (source, other_source)
);
comment on function etl.are_peers is 'Whether two different sources share a table.';

-- A source's columns are compared with its own previous extract, and not with a peer's.
create or replace function etl.column_changes(batch integer)
returns table (table_name text, place text, column_name text, change text, is_harmful boolean)
language sql stable
as $$
    with newest as (
        select distinct on (table_name, source_name) *
        from etl.extract
        where batch_id = batch
        order by table_name, source_name, extract_id desc
    ),

    compared as (
        select
            newest.table_name,
            newest.place,
            newest.source_name = earlier.source_name as is_same_source,
            offered.*
        from newest
        cross join lateral (
            select published.*
            from etl.extract as published
            inner join etl.batch using (batch_id)
            where table_name = newest.table_name and batch_id < newest.batch_id and status = 'published'
                and not etl.are_peers(table_name, source_name, newest.source_name)
            order by extract_id desc
            limit 1
        ) as earlier
        cross join lateral (
            select name, old.type as old_type, new.type as new_type, old.name is null as is_new, new.name is null as is_gone
            from unnest(earlier.source_columns, earlier.source_types) as old (name, type)
            full join unnest(newest.source_columns, newest.source_types) as new (name, type) using (name)
        ) as offered
        -- A file that was published before is not reported again.
        where not exists (
            select
            from etl.extract as seen
            inner join etl.batch using (batch_id)
            where (seen.table_name, seen.digest) = (newest.table_name, newest.digest)
                and batch_id < newest.batch_id and status = 'published'
        )
    )

    select
        table_name,
        place,
        name,
        case when is_new then 'is new' when is_gone then 'is gone' else format('was %s, is %s', old_type, new_type) end,
        is_same_source
            and not is_new
            -- last_update is optional, and no metric depends on a column that is not extracted.
            and not (is_gone and name = 'last_update')
            and exists (select from pg_attribute where attrelid = to_regclass('staging.' || table_name) and attname = name)
            -- A wider integer or string type is compatible.
            and (is_gone or not exists (
                select
                from (values ('^(tiny|small|medium|big)?(int|serial)(eger|\d)?( unsigned)?$'), ('char$|text$')) as family (pattern)
                where old_type ~* pattern and new_type ~* pattern
            ))
    from compared
    where is_new or is_gone or (is_same_source and old_type <> new_type)
$$;
