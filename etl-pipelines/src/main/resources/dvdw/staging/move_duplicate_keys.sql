-- An initial load writes directly to the change log. Moves its duplicate keys to the landing table, to be classified.
with moved as (
    delete from {change_log}
    where ({key}) in (
        select {key}
        from (select {key} from {change_log} union all select {key} from {incoming} as incoming) as landed
        group by {key}
        having count(*) > 1
    )
    returning *
)
insert into {landing}
select * from moved
