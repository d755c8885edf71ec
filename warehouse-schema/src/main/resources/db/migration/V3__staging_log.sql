-- What makes a staging table a log: the audit columns, and two views that read it.
create function dw.beginning_of_time() returns timestamptz
language sql immutable parallel safe
return timestamptz '1900-01-01 00:00+00';
comment on function dw.beginning_of_time is 'The start of every first version: before all facts.';

create function dw.end_of_time() returns timestamptz
language sql immutable parallel safe
return timestamptz '9999-12-31 00:00+00';
comment on function dw.end_of_time is 'The open end of every current version.';

create type staging.row_state as enum ('present', 'deleted', 'retained');

create table etl.staging_template (
    last_update timestamptz,
    etl_changed_at timestamptz,
    etl_load_time timestamptz not null,
    etl_checksum bigint,
    etl_line bigint not null,
    etl_extract_id integer not null,
    etl_batch_id integer not null,
    etl_state staging.row_state not null default 'present',
    etl_source_system text not null
);
comment on table etl.staging_template is 'Holds no rows. Every staging table copies these columns.';
comment on column etl.staging_template.last_update is 'The source''s stamp, as sent.';
comment on column etl.staging_template.etl_changed_at is 'When the change takes effect: its stamp, or the date that the load gave it. Null for a row that an older export sent and that changes nothing.';
comment on column etl.staging_template.etl_load_time is 'When the batch began.';
comment on column etl.staging_template.etl_checksum is 'The hash that a source database computed for the row.';
comment on column etl.staging_template.etl_line is 'The row''s line in its extract; 0 for a row that records an absence.';
comment on column etl.staging_template.etl_extract_id is 'The extract that brought it.';
comment on column etl.staging_template.etl_batch_id is 'The batch that brought it.';
comment on column etl.staging_template.etl_state is 'present: the source sent it. deleted: it is gone from the source. retained: it is gone, but still stands.';
comment on column etl.staging_template.etl_source_system is 'The source''s name.';

-- Changes are ordered by date, and equal dates by arrival. A log's rows are never updated, so those that a later
-- change has superseded are listed beside it. Without that list, finding the latest would join the log to itself.
create procedure staging.make_log(log text, key text)
language plpgsql
as $$
declare
    superseded text := 'superseded_' || log;
    identity text := key || ', etl_changed_at, etl_extract_id, etl_line';
    part text;
begin
    execute format('create index on staging.%I (%s)', log, key);
    execute format('create index on staging.%I (etl_batch_id)', log);

    execute format('create table etl.%I as select %s from staging.%I with no data', superseded, identity, log);
    execute format('alter table etl.%I add primary key (%s)', superseded, identity);
    execute format('comment on table etl.%I is %L', superseded, 'The changes of ' || log || ' that are not the last.');
    foreach part in array string_to_array(identity, ', ') loop
        execute format('comment on column etl.%I.%I is %L', superseded, part, 'As in staging.' || log || '.');
    end loop;

    execute format($view$
        create view staging.%1$I as
        select entry.*
        from staging.%2$I as entry
        where entry.etl_changed_at is not null
            and not exists (
                select from etl.%3$I as superseded
                where (%4$s) = (entry.%5$s)
                    -- Equality would do, but could mislead the planner into expecting no row to be left.
                    and (superseded.etl_changed_at, superseded.etl_extract_id, superseded.etl_line)
                        >= (entry.etl_changed_at, entry.etl_extract_id, entry.etl_line)
            )
        $view$, log || '_latest', log, superseded, key, replace(key, ',', ', entry.'));
    execute format('comment on view staging.%I is %L', log || '_latest', 'The last change of each ' || log || '.');

    execute format($view$
        create view staging.%1$I as
        select *
        from (
            select
                entry.*,
                case when etl_changed_at = first_value(etl_changed_at) over changes
                    then dw.beginning_of_time() else etl_changed_at
                end as valid_from,
                lead(etl_changed_at, 1, dw.end_of_time()) over changes as valid_to
            from staging.%2$I as entry
            where etl_changed_at is not null
            window changes as (
                partition by %3$s order by etl_changed_at, etl_extract_id, etl_line rows unbounded preceding
            )
        ) as state
        where etl_changed_at < valid_to
        $view$, log || '_history', log, key);
    execute format('comment on view staging.%I is %L', log || '_history',
        'Each state of each ' || log || ', with its half-open span. The first reaches back before all facts.');
end;
$$;
comment on procedure staging.make_log is 'Gives a staging table its indexes, its list of superseded changes, and its _latest and _history views.';

create function staging.just_after(known timestamptz, loaded_at timestamptz) returns timestamptz
language sql stable parallel safe
return coalesce(nullif(known, dw.beginning_of_time()), loaded_at) + interval '1 microsecond';
comment on function staging.just_after is 'The date of an undated change: after the newest known time or, with none, the load''s clock.';
