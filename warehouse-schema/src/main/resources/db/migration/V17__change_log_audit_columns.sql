-- The precision, UTC offsets and absent columns of a staged row, and the functions that interpret them.
create function staging.end_of_update(updated_at timestamptz, precision_seconds integer) returns timestamptz
language sql stable parallel safe
return updated_at + case
    when precision_seconds is not null then precision_seconds * interval '1 second'
    -- A program that drops the seconds may write them as :00.
    when date_trunc('minute', updated_at) = updated_at then interval '1 minute'
    when date_trunc('second', updated_at) = updated_at then interval '1 second'
    when date_trunc('milliseconds', updated_at) = updated_at then interval '1 millisecond'
    else interval '1 microsecond'
end;
comment on function staging.end_of_update is 'The end of the interval that a last_update may represent, at the precision in which it was written.';

create function staging.is_truncation_of(written timestamptz, exact timestamptz) returns boolean
language sql stable parallel safe
return written in (date_trunc('second', exact), date_trunc('minute', exact));
comment on function staging.is_truncation_of is 'Whether a time is another without its fraction or its seconds.';

create function staging.local_time(instant timestamptz, utc_offset integer, is_timezone_set boolean) returns timestamp
language sql stable parallel safe
return case
    when utc_offset is null or is_timezone_set then instant::timestamp
    else (instant at time zone 'UTC') + utc_offset * interval '1 second'
end;
comment on function staging.local_time is 'The business''s local time: in the timezone setting or, with none, as the source wrote it.';

create function staging.keep_if_absent(previous anyelement, value anyelement, is_absent boolean) returns anyelement
language sql immutable parallel safe
as 'select case when is_absent then previous else value end';
comment on function staging.keep_if_absent is 'The state transition function of carry_forward.';

create aggregate staging.carry_forward(anyelement, boolean) (sfunc = staging.keep_if_absent, stype = anyelement);
comment on aggregate staging.carry_forward(anyelement, boolean) is 'The last value that was not absent. Unlike an absent value, a null counts.';

-- Every change log, including a user's own, and the template get three more audit columns.
do $$
declare
    log record;
    target text;
begin
    for log in
        select
            substr(relname, length('superseded_') + 1) as name,
            array_agg(attname::text order by attnum) as key_columns
        from pg_class
        inner join pg_attribute on attrelid = pg_class.oid and attnum > 0 and attname not like 'etl\_%'
        where relnamespace = 'etl'::regnamespace and relkind = 'r' and relname like 'superseded\_%'
        group by relname
        union all
        select null, null
    loop
        target := coalesce('staging.' || quote_ident(log.name), 'etl.staging_template');
        execute format($columns$
            alter table %1$s
                add column etl_update_precision integer,
                add column etl_utc_offsets integer[],
                add column etl_absent_columns text[];
            comment on column %1$s.etl_update_precision is
                'The seconds that last_update may represent, if it has no seconds or lies in a repeated daylight-saving hour.';
            comment on column %1$s.etl_utc_offsets is
                'The UTC offset in seconds of each time column, in their order; null for a time in the warehouse''s zone.';
            comment on column %1$s.etl_absent_columns is
                'Columns that the row lacked or had unreadable, and whose values come from the change before it. COLUMN.time is a time of day that was not written.';
            comment on column %1$s.etl_line is 'The row''s line in its extract; 0 for a row that the load derived.';
            comment on column %1$s.etl_changed_at is
                'When the change takes effect: its last_update, or just after its export''s time. Null if it has no effect.';
            $columns$, target);
        continue when log.name is null;

        execute format($view$
            create or replace view staging.%1$I as
            select entry.*
            from staging.%2$I as entry
            where entry.etl_changed_at is not null
                and not exists (
                    select from etl.%3$I as superseded
                    where (%4$s) = (entry.%5$s)
                        and (superseded.etl_changed_at, superseded.etl_extract_id, superseded.etl_line)
                            >= (entry.etl_changed_at, entry.etl_extract_id, entry.etl_line)
                )
            $view$,
            log.name || '_latest', log.name, 'superseded_' || log.name,
            array_to_string(log.key_columns, ', '), array_to_string(log.key_columns, ', entry.'));
    end loop;
end;
$$;
