-- The key map gives text, UUID, composite and local keys durable ids. A plain integer is its own id.
-- Mapped ids start at 2^62, in blocks of 2^31, so an id's block is id >> 31.
create type etl.key_block_kind as enum ('prefix', 'sequence', 'reserved');

create table etl.key_block (
    block_id bigint primary key check (block_id between 2147483648 and 2151677951),
    kind etl.key_block_kind not null,
    entity text check ((entity is null) = (kind = 'reserved')),
    scope text check ((scope is null) = (kind = 'reserved')),
    prefix text check ((prefix is not null) = (kind = 'prefix')),
    unique (entity, prefix, scope)
);
create unique index on etl.key_block (entity, scope) where kind = 'sequence';
comment on table etl.key_block is 'One row per allocated block of 2^31 ids. Rows are never changed or deleted, even if their batch is refused.';
comment on column etl.key_block.block_id is 'Its ids divided by 2^31, rounded down.';
comment on column etl.key_block.kind is 'prefix: the codes that are one prefix and 1 to 9 digits; an id''s offset is a 1 followed by those digits. sequence: the codes in etl.key_map. reserved: a source has plain integer keys in it.';
comment on column etl.key_block.entity is 'The source table that its keys identify.';
comment on column etl.key_block.scope is 'The scope of its local keys, as in etl.key_scope; empty for keys that all sources share.';
comment on column etl.key_block.prefix is 'The text before the digits, in a prefix block.';

create table etl.key_map (
    id bigint primary key,
    block_id bigint not null check (block_id = id >> 31),
    code text collate "C" not null,
    unique (code, block_id)
);
comment on table etl.key_map is 'One row per code that no prefix block covers, such as a UUID or a title.';
comment on column etl.key_map.id is 'Its durable id, assigned in order of arrival.';
comment on column etl.key_map.block_id is 'The sequence block of its entity and scope.';
comment on column etl.key_map.code is 'The source''s key. The parts of a composite key are joined by "/".';

create table etl.key_scope (
    source_name text,
    entity text,
    batch_id integer references etl.batch,
    scope text not null,
    primary key (source_name, entity, batch_id)
);
comment on table etl.key_scope is 'One row per entity in a source''s local_keys and batch that assigned its scope. It applies once the batch is published.';
comment on column etl.key_scope.source_name is 'The source.';
comment on column etl.key_scope.entity is 'The source table that the keys identify.';
comment on column etl.key_scope.batch_id is 'The batch that assigned the scope.';
comment on column etl.key_scope.scope is 'The source''s first name. Empty if it was loaded before it had local_keys, so that its ids are kept.';

create table etl.text_key_entity (
    entity text,
    scope text,
    batch_id integer references etl.batch,
    primary key (entity, scope, batch_id)
);
comment on table etl.text_key_entity is 'One row per entity and batch that found its keys to be text. Once that batch is published, a non-integer key is a code, not a typo.';
comment on column etl.text_key_entity.entity is 'The source table that the keys identify.';
comment on column etl.text_key_entity.scope is 'As in etl.key_block.';
comment on column etl.text_key_entity.batch_id is 'The batch that read the text keys.';

-- Integer keys that are already staged keep their ids.
do $$
declare
    key_column record;
begin
    for key_column in
        select attrelid::regclass as change_log, attname
        from pg_attribute
        inner join pg_class on pg_class.oid = attrelid
        where relnamespace = 'staging'::regnamespace and relkind = 'r'
            and atttypid = 'bigint'::regtype and not starts_with(attname, 'etl_')
    loop
        execute format($insert$
            insert into etl.key_block (block_id, kind)
            select distinct %1$I >> 31, 'reserved'::etl.key_block_kind
            from %2$s
            where %1$I >> 31 between 2147483648 and 2151677951
            on conflict do nothing
            $insert$, key_column.attname, key_column.change_log);
    end loop;
end;
$$;

create function etl.prefixed_code(prefix text, id bigint) returns text
language sql immutable parallel safe
return prefix || substr((id & 2147483647)::text, 2);
comment on function etl.prefixed_code is 'The code of an id in a prefix block; null if prefix is null.';

create function etl.fetch_key_code(entity text, id bigint) returns text
language sql stable strict parallel safe
return (
    select coalesce(
        etl.prefixed_code(block.prefix, fetch_key_code.id),
        (select key_map.code from etl.key_map where key_map.id = fetch_key_code.id)
    )
    from etl.key_block as block
    where block.block_id = fetch_key_code.id >> 31 and block.entity = fetch_key_code.entity
);
comment on function etl.fetch_key_code is 'The lookup of etl.key_code, which is separate so that PostgreSQL inlines the test for a plain integer.';

create function etl.key_code(entity text, id bigint) returns text
language sql stable parallel safe
return case when id >= 4611686018427387904 then etl.fetch_key_code(entity, id) end;
comment on function etl.key_code is 'The source''s own key for an id of the entity, such as customer; null for a plain integer.';

create view etl.key_prefixes as
select jsonb_object_agg(block_id, prefix) as prefixes from etl.key_block where kind = 'prefix';
comment on view etl.key_prefixes is 'One row with the prefixes of all prefix blocks, which a query can read once.';
comment on column etl.key_prefixes.prefixes is 'An object with a member per block, named by its block_id.';

create function etl.key_code(entity text, id bigint, prefixes jsonb) returns text
language sql stable parallel safe
return case when id >= 4611686018427387904 then
    coalesce(etl.prefixed_code(prefixes ->> (id >> 31)::text, id), etl.fetch_key_code(entity, id))
end;
comment on function etl.key_code(text, bigint, jsonb) is 'The same for many rows: given etl.key_prefixes, only a code without a prefix needs a query.';

create function etl.find_key_ids(entity text, code text) returns setof bigint
language sql stable strict parallel safe
begin atomic
    with reading (scope, code) as (
        select null, find_key_ids.code
        union
        select key_scope.scope, substr(find_key_ids.code, length(source_name) + 2)
        from etl.key_scope
        inner join etl.batch using (batch_id)
        where key_scope.entity = find_key_ids.entity and status = 'published'
            and starts_with(find_key_ids.code, source_name || '/')
    ),

    normalized as (
        select scope, case
            when reading.code ~ '^[0-9]{1,18}$' then reading.code::bigint::text
            when reading.code ~* '^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$' then lower(reading.code)
            else reading.code
        end as code
        from reading
    )

    select (block.block_id << 31) + ('1' || digits)::bigint
    from normalized
    cross join substring(normalized.code, '[0-9]{1,9}$') as digits
    inner join etl.key_block as block on block.prefix = left(normalized.code, -length(digits))
    where block.entity = find_key_ids.entity and block.scope = coalesce(normalized.scope, block.scope)
    union
    select key_map.id
    from normalized
    inner join etl.key_map on key_map.code = normalized.code collate "C"
    inner join etl.key_block as block using (block_id)
    where block.entity = find_key_ids.entity and block.scope = coalesce(normalized.scope, block.scope)
    union
    -- A source that was loaded before it had local_keys has plain integers.
    select normalized.code::bigint from normalized where scope = '' and normalized.code ~ '^[0-9]{1,18}$';
end;
comment on function etl.find_key_ids is 'The ids of a code, one per scope; north/R-1 selects that of the source north. An id may have no row. An unqualified plain integer is not included.';

alter table dw.dim_customer add column customer_code text;
alter table dw.dim_staff add column staff_code text;
alter table dw.dim_copy add column inventory_code text;
alter table dw.dim_film add column film_code text;
alter table dw.dim_store add column store_code text;
alter table dw.fact_rental add column rental_code text;
alter table dw.fact_payment add column payment_code text, add column rental_code text;
comment on column dw.dim_customer.customer_code is 'The source''s key, if customer_id is mapped; null for a plain integer.';
comment on column dw.dim_staff.staff_code is 'The source''s key, if staff_id is mapped; null for a plain integer.';
comment on column dw.dim_copy.inventory_code is 'The source''s key, if inventory_id is mapped; null for a plain integer.';
comment on column dw.dim_film.film_code is 'The source''s key, if film_id is mapped; null for a plain integer.';
comment on column dw.dim_store.store_code is 'The source''s key, if store_id is mapped; null for a plain integer.';
comment on column dw.fact_rental.rental_code is 'The source''s key, if rental_id is mapped; null for a plain integer.';
comment on column dw.fact_payment.payment_code is 'The source''s key, if payment_id is mapped; null for a plain integer.';
comment on column dw.fact_payment.rental_code is 'The source''s key of the rental, if rental_id is mapped; null for a plain integer.';
