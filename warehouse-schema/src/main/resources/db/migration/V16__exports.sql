-- The time and key set of each export, from which a load orders its rows in the change log.
create table etl.export (
    export_id integer primary key references etl.extract,
    batch_id integer not null references etl.batch,
    source_name text not null,
    table_name text not null,
    export_time timestamptz,
    is_time_stated boolean not null,
    newest_event timestamptz,
    is_snapshot boolean not null,
    is_full boolean not null,
    row_keys int8multirange not null
);
create index on etl.export (table_name, export_time);
comment on table etl.export is 'One row per published state of one table: a file with its numbered parts, or one read of a database or an API.';
comment on column etl.export.export_id is 'The id of its last extract.';
comment on column etl.export.batch_id is 'The batch that published it.';
comment on column etl.export.source_name is 'The source.';
comment on column etl.export.table_name is 'The staging table.';
comment on column etl.export.export_time is 'When its rows were current. A change with no usable last_update takes effect just after it.';
comment on column etl.export.is_time_stated is 'Whether the load''s as-of option or a file name gave that time. If not, it is the as-of of its load.';
comment on column etl.export.newest_event is 'The latest event time in the files that came with it, excluding outliers.';
comment on column etl.export.is_snapshot is 'Whether it is a file that holds every row, so that a missing row was deleted.';
comment on column etl.export.is_full is 'Whether it is a snapshot, or has nine in ten keys of the export before it.';
comment on column etl.export.row_keys is 'The keys that it contained (for a link table, the films), changed or not. Unbounded for a complete read of a database or an API.';

alter table etl.extract
    add column export_id integer,
    add column row_count bigint,
    add column has_deletion_marker boolean not null default false,
    add column is_truncated boolean not null default false,
    add column absent_columns text[] not null default '{}',
    add column unused_columns text[] not null default '{}',
    add column currency_symbols text[] not null default '{}',
    add column currency_codes text[] not null default '{}';
create index on etl.extract (export_id);
comment on column etl.extract.export_id is 'The export that it is part of; null unless its rows were published.';
comment on column etl.extract.row_count is 'The rows that were accepted from it.';
comment on column etl.extract.has_deletion_marker is 'Whether it has a soft-delete column. If not, soft-deleted rows stay deleted.';
comment on column etl.extract.is_truncated is 'Whether it ends at the line where a spreadsheet truncates a longer file.';
comment on column etl.extract.absent_columns is 'The staging columns that it lacks.';
comment on column etl.extract.unused_columns is 'Its columns that are not extracted.';
comment on column etl.extract.currency_symbols is 'The currency symbols of its amounts, and those of its currency codes.';
comment on column etl.extract.currency_codes is 'The values of its currency column.';

create table etl.recent_event (
    table_name text not null,
    row_key bigint not null,
    column_name text not null,
    event_time timestamptz not null,
    is_outlier boolean not null default false,
    primary key (table_name, row_key, column_name)
);
comment on table etl.recent_event is 'The latest 500 to 1,000 events of each staging table, from which the as-of is computed.';
comment on column etl.recent_event.table_name is 'The staging table.';
comment on column etl.recent_event.row_key is 'The key of the rental or payment.';
comment on column etl.recent_event.column_name is 'The column that holds the time.';
comment on column etl.recent_event.event_time is 'When it happened.';
comment on column etl.recent_event.is_outlier is 'Whether it is so much later than the other events that it moves neither the as-of nor "today".';

create table etl.key_collision (
    batch_id integer not null references etl.batch,
    table_name text not null,
    row_key bigint not null,
    place text not null,
    line bigint not null,
    incoming_row text not null,
    other_row text not null
);
create index on etl.key_collision (batch_id, table_name, row_key);
comment on table etl.key_collision is 'Facts whose key another fact has too. Only a batch that accepted them leaves rows here.';
comment on column etl.key_collision.batch_id is 'The batch that loaded the row.';
comment on column etl.key_collision.table_name is 'The staging table.';
comment on column etl.key_collision.row_key is 'The key that both have.';
comment on column etl.key_collision.place is 'The extract''s name: a file, sheet, table or feed.';
comment on column etl.key_collision.line is 'The line of a file, or the row''s number in what was read.';
comment on column etl.key_collision.incoming_row is 'The key, event time and references of the row that arrived.';
comment on column etl.key_collision.other_row is 'The same of the other fact.';

alter table etl.batch add column newest_event timestamptz;
comment on column etl.batch.newest_event is 'The newest rental, return or payment in the warehouse after the batch, excluding outliers.';
comment on column etl.batch.as_of is 'The business time that the batch describes: the load''s as-of option, else newest_event.';

alter table etl.warehouse add column is_timezone_set boolean not null default false;
comment on column etl.warehouse.is_timezone_set is 'If false, a time that was written with an offset keeps the day and hour that it was written with.';
update etl.warehouse set is_timezone_set = timezone <> 'UTC';

create function etl.count_keys(keys int8multirange) returns numeric
language sql immutable parallel safe
return (select coalesce(sum(upper(key_range)::numeric - lower(key_range)), 0) from unnest(keys) as key_range);
comment on function etl.count_keys is 'The number of keys in a set; 0 for the unbounded set.';

create function etl.continues_export(source_name text, keys int8multirange, earlier_source text, earlier_keys int8multirange)
returns boolean
language sql immutable parallel safe
return regexp_replace(source_name, '(19|20)\d\d([-_.]?)[01]\d\2[0-3]\d', '', 'g')
        = regexp_replace(earlier_source, '(19|20)\d\d([-_.]?)[01]\d\2[0-3]\d', '', 'g')
    or (2 * etl.count_keys(earlier_keys * keys) >= nullif(etl.count_keys(earlier_keys), 0)) is true;
comment on function etl.continues_export is 'Whether an export is of the same series as an earlier one: of its source, ignoring dates in the name, or with at least half of its keys. Another store''s is not.';

create function etl.key_range(key bigint) returns int8range
language sql immutable parallel safe
return int8range(key, nullif(key, 9223372036854775807) + 1);
comment on function etl.key_range is 'The range that holds just this key.';
