-- Records that a source shares a table with its peers, and transfers the rows that it sent under a former name.
with renamed as (
    update etl.shared_row set source_name = {source_name} where table_name = {table_name} and source_name = any({former_names})
)

insert into etl.shared_table
select {table_name}, unnest({source_name}::text || {peer_sources})
on conflict do nothing
