-- What the quality checks found, and what they need to find it quickly.
create table etl.quality_result (
    batch_id integer references etl.batch,
    check_name text,
    dimension text not null,
    severity text not null check (severity in ('block', 'warn')),
    outcome text not null check (outcome in ('passed', 'warned', 'blocked', 'accepted')),
    offending_rows bigint not null,
    message text not null,
    advice text not null,
    sample text[] not null,
    milliseconds bigint not null,
    primary key (batch_id, check_name)
);
comment on table etl.quality_result is 'One row per check that ran on a batch, published or not. A check is left out if the batch touched none of its tables.';
comment on column etl.quality_result.batch_id is 'The batch that was checked.';
comment on column etl.quality_result.check_name is 'The name of the check''s file, without .sql.';
comment on column etl.quality_result.dimension is 'completeness, uniqueness, consistency, accuracy, timeliness, volume or drift.';
comment on column etl.quality_result.severity is 'block or warn, as set when it ran.';
comment on column etl.quality_result.outcome is 'passed, warned, blocked, or accepted: it would have blocked, and the user let it pass.';
comment on column etl.quality_result.offending_rows is 'How many rows the check returned.';
comment on column etl.quality_result.message is 'What those rows are.';
comment on column etl.quality_result.advice is 'What to do about them.';
comment on column etl.quality_result.sample is 'The first few of them.';
comment on column etl.quality_result.milliseconds is 'How long the check took.';

alter table etl.error_log add column closed_batch_id integer references etl.batch;
comment on column etl.error_log.closed_batch_id is 'The published batch that corrected the row, or logged it anew. Null while the entry is open.';
create index on etl.error_log (table_name) where closed_batch_id is null;

create view etl.open_error as
select distinct on (table_name, place, line, column_name, raw_text) *
from etl.error_log
where closed_batch_id is null
order by table_name, place, line, column_name, raw_text, error_id desc;
comment on view etl.open_error is 'The entries of the error log that still need mending, each once however many batches met it.';

-- Nearly empty, so that every load can look for inferred members without reading a dimension.
create index on dw.dim_customer (customer_key) where is_inferred;
create index on dw.dim_copy (copy_key) where is_inferred;

create function dw.likeness(first_name text, last_name text, phone text) returns bigint
language sql immutable parallel safe
return hashtextextended(lower(coalesce(first_name, '') || '|' || last_name) || '|' || translate(phone, ' ()-./', ''), 0);
comment on function dw.likeness is 'A hash of a name and a phone, whatever their case and punctuation. Null without a last name or phone.';

-- Finds a changed customer's other accounts.
create index on dw.dim_customer (dw.likeness(first_name, last_name, phone));

create function etl.column_changes(batch integer)
returns table (table_name text, place text, column_name text, change text, is_harmful boolean)
language sql stable
as $$
    with newest as (
        select distinct on (table_name) *
        from etl.extract
        where batch_id = batch
        order by table_name, extract_id desc
    ),

    compared as (
        select
            newest.table_name,
            newest.place,
            newest.source_name = earlier.source_name as is_same_source,
            offered.*
        from newest
        cross join lateral (
            select max(batch_id) as batch_id
            from etl.table_load
            inner join etl.batch using (batch_id)
            where table_name = newest.table_name and batch_id < newest.batch_id and status = 'published'
        ) as previous
        cross join lateral (
            select *
            from etl.extract
            where batch_id = previous.batch_id and table_name = newest.table_name
            order by extract_id + 0 desc
            limit 1
        ) as earlier
        cross join lateral (
            select name, old.type as old_type, new.type as new_type, old.name is null as is_new, new.name is null as is_gone
            from unnest(earlier.source_columns, earlier.source_types) as old (name, type)
            full join unnest(newest.source_columns, newest.source_types) as new (name, type) using (name)
        ) as offered
        -- A file that was published before is no news, whatever its columns.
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
            -- A load can do without stamps, and no figure depends on a column that is not extracted.
            and not (is_gone and name = 'last_update')
            and exists (select from pg_attribute where attrelid = to_regclass('staging.' || table_name) and attname = name)
            -- A wider whole number or string means what it did.
            and (is_gone or not exists (
                select
                from (values ('^(tiny|small|medium|big)?(int|serial)(eger|\d)?( unsigned)?$'), ('char$|text$')) as family (pattern)
                where old_type ~* pattern and new_type ~* pattern
            ))
    from compared
    where is_new or is_gone or (is_same_source and old_type <> new_type)
$$;
comment on function etl.column_changes is 'Each column that came, went or changed type since its table was last published, and whether that can falsify the warehouse.';
