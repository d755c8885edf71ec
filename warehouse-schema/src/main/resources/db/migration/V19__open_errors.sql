-- An entry of the error log stays open until its row is corrected or the user dismisses it.
alter table etl.error_log add column anchor_key bigint, add column anchor_offset bigint;
comment on column etl.error_log.anchor_key is 'For a row without a complete key: the key of the nearest accepted row of its file, which locates it in a later version of that file.';
comment on column etl.error_log.anchor_offset is 'The entry''s line minus the line of that accepted row.';
comment on column etl.error_log.closed_batch_id is 'The published batch in which the row was corrected or deleted. Null until then.';

create table etl.error_dismissal (
    error_id bigint primary key references etl.error_log on delete cascade,
    dismissed_at timestamptz not null,
    dismissed_by text not null
);
comment on table etl.error_dismissal is 'One row per entry of the error log that a user dismissed.';
comment on column etl.error_dismissal.error_id is 'The entry. The dismissal also covers later entries of the same row with the same reason.';
comment on column etl.error_dismissal.dismissed_at is 'When the entry was dismissed; null if it was not.';
comment on column etl.error_dismissal.dismissed_by is 'The operating-system user who dismissed it.';

create view etl.error_entry as
with link_table as (
    select substr(relname, length('superseded_') + 1) as table_name
    from pg_class
    inner join pg_namespace on pg_namespace.oid = relnamespace
    inner join pg_attribute on attrelid = pg_class.oid and attnum = 2
    where nspname = 'etl' and relkind = 'r' and starts_with(relname, 'superseded_') and not starts_with(attname, 'etl_')
),

identified as not materialized (
    select
        error_log.*,
        has_complete_key,
        md5(row(table_name, kind, row_key, case
            when kind = 'conflict' then raw_text
            when has_complete_key and kind = 'rejected' then ''
            when has_complete_key then column_name
            when raw_text <> '' then raw_text
            -- A malformed line has no raw text, so only its position identifies it.
            when anchor_key is not null then row(anchor_key, anchor_offset)::text
            else row(place, line)::text
        end)::text)::uuid as fault_id
    from etl.error_log
    cross join lateral (select row_key is not null and table_name not in (table link_table)) as key (has_complete_key)
),

dismissal as (
    select distinct on (fault_id, reason) fault_id, reason, dismissed_at, dismissed_by
    from etl.error_dismissal
    inner join identified using (error_id)
    order by fault_id, reason, dismissed_at
)

select identified.*, dismissal.dismissed_at, dismissal.dismissed_by
from identified
left join dismissal using (fault_id, reason);
comment on view etl.error_entry is 'One row per entry of the error log, with the fault that it belongs to and its dismissal.';
comment on column etl.error_entry.has_complete_key is 'Whether row_key identifies the row: it was readable, and the table''s key is one column.';
comment on column etl.error_entry.fault_id is 'Shared by all entries that log the same fault of the same source row. They close together.';
comment on column etl.error_entry.dismissed_at is 'When the entry was dismissed; null if it was not.';
comment on column etl.error_entry.dismissed_by is 'The operating-system user who dismissed it.';

create or replace view etl.open_error as
select
    error_id, batch_id, table_name, kind, place, line, row_key, column_name, reason, raw_text, closed_batch_id,
    is_published
from etl.error_log
inner join (
    select
        error_id,
        -- Two rows of one file may have the same fault, so all entries of the latest file are listed.
        batch_id = first_value(batch_id) over fault and place = first_value(place) over fault as is_latest,
        bool_or(batch.status = 'published') over (partition by fault_id) as is_published
    from etl.error_entry as entry
    inner join etl.batch using (batch_id)
    where closed_batch_id is null and dismissed_at is null
    window fault as (partition by fault_id order by error_id desc)
) as entry using (error_id)
where is_latest;
comment on view etl.open_error is 'One row per source row or value that is neither corrected nor dismissed: its latest entry in the error log.';
comment on column etl.open_error.is_published is 'Whether a published batch logged it, so that the metrics exclude it.';
