-- One row: the ids of the distinct codes in a sequence block, in order. New codes get the next ids.
with requested as materialized (
    select code, position, (select id from etl.key_map where key_map.code = given.code and block_id = {0}) as id
    from unnest({1}::text[]) with ordinality as given (code, position)
),

numbered as (
    select
        code,
        position,
        id is null as is_new,
        coalesce(id, count(*) filter (where id is null) over (order by position) + (
            select coalesce(max(id), {0} << 31) from etl.key_map where id between {0} << 31 and (({0} + 1) << 31) - 1
        )) as id
    from requested
),

inserted as (
    insert into etl.key_map (id, block_id, code) select id, {0}, code from numbered where is_new
)

select array_agg(id order by position) from numbered
