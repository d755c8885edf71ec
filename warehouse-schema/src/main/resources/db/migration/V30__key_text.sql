-- Output shows a source's own keys. A reader of dw has no privilege on the key map, so the lookup runs as its owner.
create function dw.fetch_key_code(id bigint) returns text
language sql stable strict parallel safe security definer set search_path = pg_catalog, pg_temp
return (select etl.key_code(entity, id) from etl.key_block where block_id = id >> 31);
comment on function dw.fetch_key_code is 'The lookup of dw.key_text, which is separate so that PostgreSQL inlines the test for a plain integer.';

create function dw.key_text(id bigint) returns text
language sql stable parallel safe
return coalesce(case when id >= 4611686018427387904 then dw.fetch_key_code(id) end, id::text);
comment on function dw.key_text is 'Any natural key as its source writes it, such as M-00041. No two entities share a mapped id.';
