-- Whether the last read found the row `staged` only in these buckets.
-- Two spellings of one key, such as 7 and 007, may be in two buckets, and the row remains while either does.
staged.{leading_key} in (
    select unnest(row_keys) from etl.key_bucket
    where table_name = {table_name} and source_name = {source_name} and bucket = any({buckets})
    except
    select unnest(row_keys) from etl.key_bucket
    where table_name = {table_name} and source_name = {source_name} and bucket <> all({buckets})
)
