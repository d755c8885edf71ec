-- Counts the present rows, up to a maximum.
select count(*) from (select from {baseline} as staged where etl_state = 'present' limit {max_count}) as present
