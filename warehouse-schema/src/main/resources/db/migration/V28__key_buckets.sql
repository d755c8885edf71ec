-- A source database partitions keys that are not their own ids by a hash, which only it can compute.
create table etl.key_bucket (
    table_name text,
    source_name text,
    bucket bigint,
    row_keys bigint[] not null,
    primary key (table_name, source_name, bucket)
);
comment on table etl.key_bucket is 'The rows in each hash bucket of a source database''s table with text, UUID, composite or local keys, as last read.';
comment on column etl.key_bucket.table_name is 'The staging table.';
comment on column etl.key_bucket.source_name is 'The source.';
comment on column etl.key_bucket.bucket is 'The hash of the source''s key, from 0 to 16,383. It is the high bits of a row''s checksum.';
comment on column etl.key_bucket.row_keys is 'The ids of the bucket''s rows (for a link, of the film), including rejected rows.';

comment on table etl.range_checksum is 'The row count and checksum of each key range or hash bucket of a source database, as last read.';
comment on column etl.range_checksum.key_range is 'The key divided by 1,024, rounded down; or the bucket, for a table in etl.key_bucket.';

alter table etl.error_log add column row_checksum bigint;
comment on column etl.error_log.row_checksum is 'The hash that a source database computed for the row.';
